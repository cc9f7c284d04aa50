using System;
using UnityEngine;

namespace Undercroft
{
    /// <summary>A level's .meta.json. Its points are in glTF's frame: see <see cref="ToUnity"/>.</summary>
    [Serializable]
    public class Sidecar
    {
        const int FormatVersion = 1;

        public int format_version;
        public string name = "";
        public string model = "";
        public string seed = "";
        public Map map;
        public Extent bounds;
        public Vector3 spawn;
        public int[] main_path = { };
        public Metrics metrics;
        public Part[] partition = { };
        public Room[] rooms = { };
        public Corridor[] corridors = { };
        public Door[] doors = { };
        public Stairs[] stairs = { };
        public Key[] keys = { };
        public Prop[] props = { };

        /// <summary>Reads a sidecar of any release.</summary>
        /// <exception cref="ArgumentException">The text is not a sidecar that this package knows.</exception>
        public static Sidecar Parse(string json)
        {
            var sidecar = JsonUtility.FromJson<Sidecar>(json);
            if (sidecar != null && sidecar.format_version > FormatVersion)
                throw new ArgumentException("it is from a later Undercroft: run `undercroft plugin unity`");
            if (sidecar == null || sidecar.rooms.Length == 0)
                throw new ArgumentException("it is not a level's sidecar, whose name ends in .meta.json");
            // The first release wrote no kind.
            foreach (var door in sidecar.doors)
            {
                if (string.IsNullOrEmpty(door.kind))
                    door.kind = door.key >= 0 ? "lock" : "open";
            }
            return sidecar;
        }

        /// <summary>A point or a direction of the sidecar, in the level's own frame. Both importers mirror x.</summary>
        public static Vector3 ToUnity(Vector3 point) => new Vector3(-point.x, point.y, point.z);
    }

    [Serializable]
    public class Map
    {
        public int width;
        public int depth;
        public float cell_size;
        public int storeys;
        public float storey_height;
    }

    [Serializable]
    public class Extent
    {
        public Vector3 min;
        public Vector3 max;
    }

    /// <summary>A rect, in whole cells.</summary>
    [Serializable]
    public class Cells
    {
        public int x;
        public int z;
        public int width;
        public int depth;
    }

    [Serializable]
    public class Metrics
    {
        public int rooms;
        public int loops;
        public int dead_ends;
        public int main_path_rooms;
        public float longest_corridor;
        public float floor_area;
        public int key_distance;
        public long triangles;
        public int lights;
        public long draw_calls;
    }

    /// <summary>A node of the partition.</summary>
    [Serializable]
    public class Part
    {
        public int id;
        public int storey;
        public Cells rect;
        public int[] children = { };
    }

    [Serializable]
    public class Pit
    {
        public Cells rect;
        public float depth;
        public string material = "";
    }

    /// <summary>Its points have a y of 0.</summary>
    [Serializable]
    public class Outline
    {
        public bool hole;
        public Vector3[] points = { };
    }

    [Serializable]
    public class Room
    {
        public int id;
        public int storey;
        public int leaf;
        public Cells rect;
        public Vector3 center;
        public string node = "";
        public string shape = "";
        public string template = "";
        public Pit[] pits = { };
        public string style = "";
        public float height;
        public Outline[] outlines = { };
        public string material = "";
        public string role = "";
        public int[] neighbors = { };
        public int distance;
        public int locks_before;
    }

    [Serializable]
    public class Corridor
    {
        public int id;
        public int storey;
        public int[] rooms = { };
        public Cells[] rects = { };
        public string shape = "";
        public string style = "";
        public string node = "";
    }

    /// <summary>Its kind is open, lock, secret or one_way.</summary>
    [Serializable]
    public class Door
    {
        public int id;
        public int room;
        public int corridor;
        public string node = "";
        public Vector3 position;
        public Vector3 forward;
        public float width;
        public float height;
        public float thickness;
        public string kind = "";
        public int key;
    }

    [Serializable]
    public class Stairs
    {
        public int id;
        public int[] rooms = { };
        public Cells rect;
        public string node = "";
        public Vector3 bottom;
        public Vector3 top;
    }

    [Serializable]
    public class Key
    {
        public int id;
        public int room;
        public Vector3 position;
        public string name = "";
        public string node = "";
    }

    [Serializable]
    public class Prop
    {
        public int id;
        public string name = "";
        public bool solid;
        public string node = "";
        public int room;
        public int corridor;
        public Vector3 position;
        public Vector3 forward;
        public string model = "";
        public int door;
        public int key;
    }
}
