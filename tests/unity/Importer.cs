using System;
using System.IO;
using System.Linq;
using System.Text;
using UnityEngine;
using Json = System.Collections.Generic.Dictionary<string, object>;

/// <summary>Makes of a model what both of Unity's glTF importers do: an object for each node, mirrored in x.</summary>
static class Importer
{
    public static GameObject Load(string path)
    {
        var bytes = File.ReadAllBytes(path);
        var text = path.EndsWith(".glb") ? Encoding.UTF8.GetString(bytes, 20, BitConverter.ToInt32(bytes, 12)) : Encoding.UTF8.GetString(bytes);
        return Node((Json)JsonUtility.Parse(text), 0);
    }

    static Json Item(Json owner, string list, object index) => (Json)((object[])owner[list])[(int)index];

    static float[] Numbers(Json owner, string key, params float[] absent) =>
        owner.ContainsKey(key) ? ((object[])owner[key]).Select(Convert.ToSingle).ToArray() : absent;

    static Vector3 Mirrored(float[] point) => new Vector3(-point[0], point[1], point[2]);

    static GameObject Node(Json file, object index)
    {
        var node = Item(file, "nodes", index);
        var thing = new GameObject((string)node["name"]);
        var turn = Numbers(node, "rotation", 0, 0, 0, 1);
        var scale = Numbers(node, "scale", 1, 1, 1);
        thing.transform.localPosition = Mirrored(Numbers(node, "translation", 0, 0, 0));
        thing.transform.localRotation.Value = new System.Numerics.Quaternion(turn[0], -turn[1], -turn[2], turn[3]);
        thing.transform.localScale = new Vector3(scale[0], scale[1], scale[2]);
        if (node.ContainsKey("mesh"))
        {
            var attributes = (Json)Item(Item(file, "meshes", node["mesh"]), "primitives", 0)["attributes"];
            var positions = Item(file, "accessors", attributes["POSITION"]);
            var min = Mirrored(Numbers(positions, "min")).Value;
            var max = Mirrored(Numbers(positions, "max")).Value;
            var bounds = new Bounds { center = Vector3.Of((min + max) / 2), size = Vector3.Of(System.Numerics.Vector3.Abs(max - min)) };
            thing.AddComponent<MeshFilter>().sharedMesh = new Mesh { bounds = bounds };
        }
        foreach (var child in node.ContainsKey("children") ? (object[])node["children"] : new object[0])
            Node(file, child).transform.SetParent(thing.transform, false);
        return thing;
    }
}
