using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Undercroft
{
    /// <summary>Goes on a level's model. Set Up, in its menu, adds colliders, markers and gates to the scene.</summary>
    [DisallowMultipleComponent]
    public class UndercroftLevel : MonoBehaviour
    {
        [Serializable]
        public class Marker
        {
            [Tooltip("The name of a rule under [props].")]
            public string name = "";
            public GameObject prefab;
        }

        [Tooltip("The level's .meta.json.")]
        public TextAsset sidecar;

        [Tooltip("The level's .collision.glb, if it was built with collision = \"file\".")]
        public GameObject collision;

        public List<Marker> markers = new List<Marker>();

        [Tooltip("All that Set Up made. It is replaced each time.")]
        public GameObject made;

        [Tooltip("The props that prefabs have taken the place of. They are inactive.")]
        public List<GameObject> replaced = new List<GameObject>();

        public Sidecar Read() => Sidecar.Parse(sidecar.text);

        /// <summary>A point of the sidecar, such as its spawn, in the world.</summary>
        public Vector3 ToWorld(Vector3 point) => transform.TransformPoint(Sidecar.ToUnity(point));

        /// <summary>Run it again after each build. If it fails, it says why and changes nothing.</summary>
        [ContextMenu("Set Up")]
        public void SetUp()
        {
            try
            {
                if (sidecar == null)
                    throw new ArgumentException("there is none: set Sidecar to the level's .meta.json");
                var setup = new Setup(this, Read(), NodesByName());
                if (made != null)
                    DestroyImmediate(made);
                SetReplacedActive(true);
                replaced.Clear();
                made = setup.Build();
                SetReplacedActive(false);
            }
            catch (ArgumentException error)
            {
                Debug.LogError($"Undercroft can't set up {name} from its sidecar: {error.Message}.", this);
                return;
            }
#if UNITY_EDITOR
            UnityEditor.EditorUtility.SetDirty(this);
            UnityEditor.PrefabUtility.RecordPrefabInstancePropertyModifications(this);
#endif
        }

        void SetReplacedActive(bool isActive)
        {
            foreach (var prop in replaced.Where(prop => prop != null))
            {
                prop.SetActive(isActive);
#if UNITY_EDITOR
                UnityEditor.PrefabUtility.RecordPrefabInstancePropertyModifications(prop);
#endif
            }
        }

        Dictionary<string, Transform> NodesByName()
        {
            var nodes = new Dictionary<string, Transform>();
            var all = GetComponentsInChildren<Transform>(true);
            foreach (var node in all.Where(node => made == null || !node.IsChildOf(made.transform)))
            {
                // glTFast gives the later primitives of a mesh children of their own, named after it.
                if (!nodes.ContainsKey(node.name))
                    nodes.Add(node.name, node);
            }
            return nodes;
        }
    }
}
