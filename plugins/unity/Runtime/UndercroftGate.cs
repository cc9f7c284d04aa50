using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Undercroft
{
    /// <summary>A door that stops bodies and paths until it is opened. Its +Z leads into its room.</summary>
    [RequireComponent(typeof(BoxCollider), typeof(NavMeshObstacle))]
    public class UndercroftGate : MonoBehaviour
    {
        public Door door;

        [Tooltip("Its leaf, panel and props, which are inactive while it is open.")]
        public List<GameObject> parts = new List<GameObject>();

        public bool IsOpen => !GetComponent<BoxCollider>().enabled;

        /// <summary>Opens it if a player there, with these keys, may pass. A secret always opens.</summary>
        public bool TryOpen(Vector3 playerPosition, ICollection<int> keys)
        {
            var lacksKey = door.kind == "lock" && !keys.Contains(door.key);
            var isBeyond = door.kind == "one_way" && transform.InverseTransformPoint(playerPosition).z > 0;
            if (!lacksKey && !isBeyond)
                SetOpen(true);
            return IsOpen;
        }

        public void SetOpen(bool isOpen)
        {
            GetComponent<BoxCollider>().enabled = !isOpen;
            GetComponent<NavMeshObstacle>().enabled = !isOpen;
            foreach (var part in parts)
            {
                if (part != null)
                    part.SetActive(!isOpen);
            }
        }
    }
}
