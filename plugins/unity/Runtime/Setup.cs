using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEngine;
using UnityEngine.AI;

namespace Undercroft
{
    /// <summary>
    /// Makes a level's colliders, markers and gates. They are all new objects under one parent, as the model's own
    /// belong to its prefab, and are replaced when the level is built again.
    /// </summary>
    class Setup
    {
        static readonly Regex Building =
            new Regex(@"^(room|corridor|stairs)_\d+_(floor|floor_\d+|pit_\d+|walls|ceiling|steps|model)$");

        // Metres.
        const float Leeway = 0.1f;
        // Metres, for a level with no walls.
        const float PlainHeight = 3;
        const float LeastThickness = 0.1f;

        readonly UndercroftLevel level;
        readonly Sidecar sidecar;
        readonly Dictionary<string, Transform> nodes;
        readonly ILookup<int, Prop> propsOnDoor;
        readonly Dictionary<Prop, GameObject> swapped = new Dictionary<Prop, GameObject>();
        Transform parent;

        /// <exception cref="ArgumentException">The model and the sidecar are not of one level.</exception>
        public Setup(UndercroftLevel level, Sidecar sidecar, Dictionary<string, Transform> nodes)
        {
            this.level = level;
            this.sidecar = sidecar;
            this.nodes = nodes;
            propsOnDoor = sidecar.props.ToLookup(prop => prop.door);
            var names = sidecar.rooms.Select(room => room.node).Concat(sidecar.doors.Select(door => door.node));
            var missing = names.FirstOrDefault(name => !nodes.ContainsKey(name));
            if (missing != null)
                throw new ArgumentException($"there is no {missing} here, so put the component on {sidecar.model}");
            Func<Door, Vector3> placeOf = door => level.transform.InverseTransformPoint(nodes[door.node].TransformPoint(Vector3.zero));
            if (sidecar.doors.Any(door => (placeOf(door) - Sidecar.ToUnity(door.position)).magnitude > Leeway))
                throw new ArgumentException($"its doors are elsewhere, so put the component on {sidecar.model}");
            if (level.collision == null && nodes.Keys.Any(name => name.EndsWith("_kit") || name.EndsWith("_props")))
                Debug.LogWarning("Undercroft: a kit or a merged level needs collision = \"file\" under [export].", level);
        }

        public GameObject Build()
        {
            parent = new GameObject("Undercroft").transform;
            parent.SetParent(level.transform, false);
            foreach (var marker in level.markers.Where(marker => marker.prefab != null))
            {
                foreach (var prop in sidecar.props.Where(prop => prop.name == marker.name))
                    Swap(prop, marker.prefab);
            }
            if (level.collision != null)
                AddCollidersFromFile();
            else
                AddCollidersFromModel();
            foreach (var door in sidecar.doors.Where(IsGate))
                AddGate(door);
            return parent.gameObject;
        }

        bool HasOwnCollider(Prop prop) => prop.door < 0 && !swapped.ContainsKey(prop);

        bool IsGate(Door door) => door.kind != "open" || propsOnDoor[door.id].Any(prop => prop.solid);

        // What stands in a door gets none: its gate stops bodies, and the navmesh must be baked through it.
        void AddCollidersFromFile()
        {
            var leftOut = new HashSet<string>(
                sidecar.props.Where(prop => !HasOwnCollider(prop)).Select(prop => Regex.Replace(prop.node, "_prop$", "_body")));
            foreach (var filter in level.collision.GetComponentsInChildren<MeshFilter>(true))
            {
                if (!filter.name.StartsWith("door_") && !leftOut.Contains(filter.name))
                    Twin(filter.transform, level.collision.transform).AddComponent<MeshCollider>().sharedMesh = filter.sharedMesh;
            }
        }

        void AddCollidersFromModel()
        {
            var building = nodes.Values.Where(node => Building.IsMatch(node.name));
            foreach (var filter in building.SelectMany(node => node.GetComponentsInChildren<MeshFilter>(true)))
                Twin(filter.transform, level.transform).AddComponent<MeshCollider>().sharedMesh = filter.sharedMesh;
            foreach (var prop in sidecar.props.Where(prop => prop.solid && HasOwnCollider(prop) && nodes.ContainsKey(prop.node)))
            {
                foreach (var filter in nodes[prop.node].GetComponentsInChildren<MeshFilter>(true))
                {
                    var box = Twin(filter.transform, level.transform).AddComponent<BoxCollider>();
                    box.center = filter.sharedMesh.bounds.center;
                    box.size = filter.sharedMesh.bounds.size;
                }
            }
        }

        /// <summary>An empty object that stands in the level as `node` does under `root`.</summary>
        GameObject Twin(Transform node, Transform root)
        {
            var place = root.worldToLocalMatrix * node.localToWorldMatrix;
            var twin = new GameObject(node.name).transform;
            twin.SetParent(parent, false);
            twin.localPosition = place.MultiplyPoint3x4(Vector3.zero);
            twin.localRotation = place.rotation;
            twin.localScale = place.lossyScale;
            return twin.gameObject;
        }

        void Swap(Prop prop, GameObject prefab)
        {
#if UNITY_EDITOR
            var instance = (GameObject)UnityEditor.PrefabUtility.InstantiatePrefab(prefab);
#else
            var instance = UnityEngine.Object.Instantiate(prefab);
#endif
            instance.name = prop.node;
            Place(instance, prop.position, prop.forward);
#if UNITY_EDITOR
            UnityEditor.PrefabUtility.RecordPrefabInstancePropertyModifications(instance);
            UnityEditor.PrefabUtility.RecordPrefabInstancePropertyModifications(instance.transform);
#endif
            swapped[prop] = instance;
            if (nodes.TryGetValue(prop.node, out var own))
                level.replaced.Add(own.gameObject);
        }

        void AddGate(Door door)
        {
            var size = new Vector3(door.width, door.height > 0 ? door.height : PlainHeight, Math.Max(door.thickness, LeastThickness));
            var holder = new GameObject(door.node + "_gate");
            // The wall lies behind the door's position.
            Place(holder, door.position - door.forward * (size.z / 2), door.forward);
            var box = holder.AddComponent<BoxCollider>();
            var obstacle = holder.AddComponent<NavMeshObstacle>();
            obstacle.shape = NavMeshObstacleShape.Box;
            obstacle.carving = true;
            obstacle.size = box.size = size;
            obstacle.center = box.center = new Vector3(0, size.y / 2, 0);

            var gate = holder.AddComponent<UndercroftGate>();
            gate.door = door;
            var props = propsOnDoor[door.id];
            var names = props.Where(prop => !swapped.ContainsKey(prop)).Select(prop => prop.node).Concat(new[] { door.node + "_leaf", door.node + "_panel" });
            gate.parts.AddRange(names.Where(nodes.ContainsKey).Select(name => nodes[name].gameObject));
            gate.parts.AddRange(props.Where(swapped.ContainsKey).Select(prop => swapped[prop]));
        }

        void Place(GameObject thing, Vector3 position, Vector3 forward)
        {
            thing.transform.SetParent(parent, false);
            thing.transform.localPosition = Sidecar.ToUnity(position);
            thing.transform.localRotation = Quaternion.LookRotation(Sidecar.ToUnity(forward));
        }
    }
}
