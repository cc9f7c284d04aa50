using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Undercroft;
using UnityEngine;
using UnityEngine.AI;

/// <summary>Each public method is a test. The argument is the folder of levels.</summary>
static class Tests
{
    static string folder;

    static void Main(string[] arguments)
    {
        folder = arguments[0];
        var tests = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static);
        foreach (var test in tests)
        {
            Debug.Log.Clear();
            test.Invoke(null, null);
        }
        Console.WriteLine($"{tests.Length} tests passed");
    }

    static void Check(bool holds, string what)
    {
        if (!holds)
            throw new Exception($"it is not so that {what}");
    }

    static bool IsNear(Vector3 a, Vector3 b) => (a - b).Value.Length() < 0.001;
    static string Text(string name) => File.ReadAllText(Path.Combine(folder, name + ".meta.json"));
    static T[] Made<T>(UndercroftLevel level) => level.made.GetComponentsInChildren<T>(true);
    static Transform Named(GameObject root, string name) => root.GetComponentsInChildren<Transform>(true).First(node => node.name == name);

    /// <summary>It is moved and turned, as it may be in a scene.</summary>
    static UndercroftLevel Level(string name, bool hasCollision = false)
    {
        var level = Importer.Load(Path.Combine(folder, name + ".gltf")).AddComponent<UndercroftLevel>();
        level.transform.localPosition = new Vector3(5, 1, -3);
        level.transform.localRotation = Quaternion.LookRotation(new Vector3(1, 0, 2));
        level.sidecar = new TextAsset { text = Text(name) };
        level.collision = hasCollision ? Importer.Load(Directory.GetFiles(folder, name + ".collision.gl*").Single()) : null;
        return level;
    }

    public static void EveryKeyOfASidecarHasAField()
    {
        var sidecar = Sidecar.Parse(Text("abbey"));
        Check(sidecar.keys[0].name == "gold" && sidecar.rooms.Any(room => room.pits.Length > 0), "it was read");
        Check(JsonUtility.Skipped.SequenceEqual(new[] { "extras" }), $"only extras are skipped: {string.Join(", ", JsonUtility.Skipped)}");
    }

    public static void ASidecarOfTheFirstReleaseHasItsLocks()
    {
        var doors = Sidecar.Parse(Text("locks")).doors;
        Check(doors.Count(door => door.kind == "lock") >= 3, "it has three locks");
        Check(doors.All(door => door.kind == (door.key < 0 ? "open" : "lock")), "each door has its kind");
    }

    public static void CollidersLieOnTheModelAndLeaveDoorsFree()
    {
        foreach (var level in new[] { Level("abbey"), Level("abbey", true), Level("kit", true) })
        {
            level.SetUp();
            var sidecar = level.Read();
            var colliders = Made<Collider>(level).Where(collider => collider.GetComponent<UndercroftGate>() == null).ToArray();
            foreach (var name in sidecar.rooms.SelectMany(room => new[] { room.node + "_floor", room.node + "_walls" }))
            {
                var own = colliders.First(collider => collider.name == name).transform;
                var point = new Vector3(1, 2, 3);
                Check(IsNear(own.TransformPoint(point), Named(level.gameObject, name).TransformPoint(point)), $"{name} collides in its place");
            }
            foreach (var prop in sidecar.props)
            {
                var stem = prop.node.Substring(0, prop.node.Length - "prop".Length);
                Check(colliders.Any(collider => collider.name.StartsWith(stem)) == (prop.solid && prop.door < 0), $"{prop.node} collides if it should");
            }
            Check(!colliders.Any(collider => collider.name.StartsWith("door_")), "a navmesh can be baked through every door");
            Check(Debug.Log.Count == 0, "there is no complaint");
        }
    }

    public static void APrefabStandsOnEachMarkerAndFacesItsWay()
    {
        var level = Level("abbey");
        level.markers.Add(new UndercroftLevel.Marker { name = "torch", prefab = new GameObject("Torch") });
        level.SetUp();
        var props = level.Read().props.Where(prop => prop.name == "torch").ToArray();
        Check(props.Any(prop => prop.forward.x != 0), "some face along x");
        foreach (var prop in props)
        {
            var front = new Vector3(0, 0, 1);
            Check(IsNear(Named(level.made, prop.node).TransformPoint(front), Named(level.gameObject, prop.node).TransformPoint(front)), $"{prop.node} is swapped");
            Check(!Named(level.gameObject, prop.node).gameObject.activeSelf, "its own model is hidden");
        }
        level.markers.Clear();
        level.SetUp();
        Check(props.All(prop => Named(level.gameObject, prop.node).gameObject.activeSelf), "they come back");
    }

    public static void GatesFillTheirDoorsAndOpenByTheirRules()
    {
        var level = Level("abbey");
        level.SetUp();
        var gates = Made<UndercroftGate>(level);
        Check(gates.Select(gate => gate.door.kind).OrderBy(kind => kind).SequenceEqual(new[] { "lock", "one_way", "secret" }), "there are three");
        foreach (var gate in gates)
        {
            var node = Named(level.gameObject, gate.door.node);
            var box = gate.GetComponent<BoxCollider>();
            var obstacle = gate.GetComponent<NavMeshObstacle>();
            var corner = gate.transform.TransformPoint(box.center - box.size * -0.5f);
            Check(IsNear(corner, node.TransformPoint(new Vector3(gate.door.width / 2, gate.door.height, 0))), "it fills its door");
            Check(obstacle.carving && IsNear(obstacle.size, box.size) && gate.parts.Count == 1, "it carves, and has a part to hide");
            var inRoom = node.TransformPoint(new Vector3(0, 0, 1));
            Check(gate.TryOpen(inRoom, new int[0]) == (gate.door.kind == "secret"), "only a secret opens for nothing");
            Check(gate.TryOpen(node.TransformPoint(new Vector3(0, 0, -1)), new[] { 0 }), "it opens from behind, with the key");
            Check(!box.enabled && !obstacle.enabled && !gate.parts[0].activeSelf, "nothing is left of it");
        }
    }

    public static void SettingUpAgainReplacesAndAFailureKeeps()
    {
        var level = Level("abbey");
        level.SetUp();
        var count = level.GetComponentsInChildren<Transform>(true).Length;
        level.SetUp();
        Check(level.GetComponentsInChildren<Transform>(true).Length == count, "nothing is doubled");
        var made = level.made;
        var cases = new[]
        {
            new { text = "{}", words = "not a level's sidecar" },
            new { text = "{\"format_version\": 2}", words = "later Undercroft" },
            new { text = Text("locks"), words = "there is no room_12" },
            new { text = Text("abbey").Replace("\"position\":{\"x\":", "\"position\":{\"x\":1"), words = "doors are elsewhere" },
            new { text = (string)null, words = "set Sidecar" },
        };
        foreach (var bad in cases)
        {
            level.sidecar = bad.text == null ? null : new TextAsset { text = bad.text };
            level.SetUp();
            Check(Debug.Log.Last().Contains(bad.words) && level.made == made, $"it says {bad.words}");
        }
    }

    public static void AKitWithNoFileOfCollidersGetsAWarning()
    {
        Level("kit").SetUp();
        Check(Debug.Log.Single().Contains("collision = \"file\""), "it names the key");
    }
}
