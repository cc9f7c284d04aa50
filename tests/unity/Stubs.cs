// As much of Unity's API as the package calls, written from its manual. None of it is Unity's own code.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Web.Script.Serialization;
using Numerics = System.Numerics;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static Vector3 zero => new Vector3();
        public float magnitude => Value.Length();
        public static Vector3 operator -(Vector3 a, Vector3 b) => Of(a.Value - b.Value);
        public static Vector3 operator *(Vector3 a, float by) => Of(a.Value * by);
        internal Numerics.Vector3 Value => new Numerics.Vector3(x, y, z);
        internal static Vector3 Of(Numerics.Vector3 value) => new Vector3(value.X, value.Y, value.Z);
    }

    public struct Quaternion
    {
        internal Numerics.Quaternion Value;

        public static Quaternion LookRotation(Vector3 level) => new Quaternion
        {
            Value = Numerics.Quaternion.CreateFromYawPitchRoll((float)Math.Atan2(level.x, level.z), 0, 0),
        };
    }

    public struct Matrix4x4
    {
        internal Numerics.Matrix4x4 Value;

        // System.Numerics has row vectors, and Unity columns.
        public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) => new Matrix4x4 { Value = b.Value * a.Value };
        public Vector3 MultiplyPoint3x4(Vector3 point) => Vector3.Of(Numerics.Vector3.Transform(point.Value, Value));
        public Quaternion rotation => Parts().Item1;
        public Vector3 lossyScale => Parts().Item2;

        Tuple<Quaternion, Vector3> Parts()
        {
            Numerics.Matrix4x4.Decompose(Value, out var scale, out var turn, out var place);
            return Tuple.Create(new Quaternion { Value = turn }, Vector3.Of(scale));
        }
    }

    public struct Bounds
    {
        public Vector3 center, size;
    }

    public class Object
    {
        public virtual string name { get; set; }

        public static GameObject Instantiate(GameObject original) => new GameObject(original.name);
        public static void DestroyImmediate(GameObject thing) => thing.transform.SetParent(null, false);
    }

    public class GameObject : Object
    {
        internal readonly List<Component> Components = new List<Component>();

        public GameObject(string name)
        {
            this.name = name;
            transform = AddComponent<Transform>();
        }

        public Transform transform { get; }
        public bool activeSelf { get; private set; } = true;
        public void SetActive(bool value) => activeSelf = value;

        public T AddComponent<T>() where T : Component, new()
        {
            var component = new T { gameObject = this };
            Components.Add(component);
            return component;
        }

        public T[] GetComponentsInChildren<T>(bool includeInactive) => Components.OfType<T>()
            .Concat(transform.Children.SelectMany(child => child.GetComponentsInChildren<T>(includeInactive)))
            .ToArray();
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public override string name { get => gameObject.name; set => gameObject.name = value; }
        public T GetComponent<T>() => gameObject.Components.OfType<T>().FirstOrDefault();
        public T[] GetComponentsInChildren<T>(bool includeInactive) => gameObject.GetComponentsInChildren<T>(includeInactive);
    }

    public class Transform : Component
    {
        internal readonly List<Transform> Children = new List<Transform>();
        Transform parent;
        public Vector3 localPosition;
        public Vector3 localScale = new Vector3(1, 1, 1);
        public Quaternion localRotation = new Quaternion { Value = Numerics.Quaternion.Identity };

        public Matrix4x4 localToWorldMatrix
        {
            get
            {
                var own = Numerics.Matrix4x4.CreateScale(localScale.Value)
                    * Numerics.Matrix4x4.CreateFromQuaternion(localRotation.Value)
                    * Numerics.Matrix4x4.CreateTranslation(localPosition.Value);
                return new Matrix4x4 { Value = parent == null ? own : own * parent.localToWorldMatrix.Value };
            }
        }

        public Matrix4x4 worldToLocalMatrix
        {
            get
            {
                Numerics.Matrix4x4.Invert(localToWorldMatrix.Value, out var inverse);
                return new Matrix4x4 { Value = inverse };
            }
        }

        public Vector3 TransformPoint(Vector3 point) => localToWorldMatrix.MultiplyPoint3x4(point);
        public Vector3 InverseTransformPoint(Vector3 point) => worldToLocalMatrix.MultiplyPoint3x4(point);
        public bool IsChildOf(Transform other) => this == other || parent != null && parent.IsChildOf(other);

        public void SetParent(Transform to, bool worldPositionStays)
        {
            if (worldPositionStays)
                throw new NotSupportedException();
            parent?.Children.Remove(this);
            parent = to;
            parent?.Children.Add(this);
        }
    }

    public class Behaviour : Component { public bool enabled = true; }
    public class MonoBehaviour : Behaviour { }
    public class Collider : Component { public bool enabled = true; }
    public class BoxCollider : Collider { public Vector3 center, size; }
    public class MeshCollider : Collider { public Mesh sharedMesh; }
    public class MeshFilter : Component { public Mesh sharedMesh; }
    public class Mesh : Object { public Bounds bounds; }
    public class TextAsset : Object { public string text; }
    public class DisallowMultipleComponent : Attribute { }
    public class ContextMenu : Attribute { public ContextMenu(string item) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public class RequireComponent : Attribute { public RequireComponent(Type first, Type second) { } }

    public static class Debug
    {
        internal static readonly List<string> Log = new List<string>();

        public static void LogError(object message, Object context) => Log.Add($"error: {message}");
        public static void LogWarning(object message, Object context) => Log.Add($"warning: {message}");
    }

    /// <summary>It fills public fields by name, and leaves those that the text lacks.</summary>
    public static class JsonUtility
    {
        /// <summary>The keys that had no field.</summary>
        internal static readonly HashSet<string> Skipped = new HashSet<string>();

        public static T FromJson<T>(string json) => (T)Read(typeof(T), Parse(json));
        internal static object Parse(string json) => new JavaScriptSerializer { MaxJsonLength = int.MaxValue }.DeserializeObject(json);

        static object Read(Type type, object value)
        {
            if (type.IsArray)
            {
                var items = (object[])value;
                var array = Array.CreateInstance(type.GetElementType(), items.Length);
                for (var index = 0; index < items.Length; index++)
                    array.SetValue(Read(type.GetElementType(), items[index]), index);
                return array;
            }
            if (!(value is IDictionary))
                return Convert.ChangeType(value, type);
            if (!type.IsSerializable && type != typeof(Vector3))
                throw new NotSupportedException($"{type} is not [Serializable]");
            var made = Activator.CreateInstance(type);
            foreach (var pair in (Dictionary<string, object>)value)
            {
                var field = type.GetField(pair.Key);
                if (field == null)
                    Skipped.Add(pair.Key);
                else
                    field.SetValue(made, Read(field.FieldType, pair.Value));
            }
            return made;
        }
    }
}

namespace UnityEngine.AI
{
    public enum NavMeshObstacleShape { Capsule, Box }

    public class NavMeshObstacle : Behaviour
    {
        public NavMeshObstacleShape shape;
        public bool carving;
        public Vector3 center, size;
    }
}

#if UNITY_EDITOR
namespace UnityEditor
{
    public static class EditorUtility
    {
        public static void SetDirty(UnityEngine.Object target) { }
    }

    public static class PrefabUtility
    {
        public static UnityEngine.Object InstantiatePrefab(UnityEngine.Object asset) => new UnityEngine.GameObject(asset.name);
        public static void RecordPrefabInstancePropertyModifications(UnityEngine.Object target) { }
    }
}
#endif
