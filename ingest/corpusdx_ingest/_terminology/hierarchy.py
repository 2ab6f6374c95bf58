"""An is_a hierarchy, flattened in one topological pass: each term's depth and branch weights."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping


class Hierarchy:
    """Live terms and their distinct (child, parent) edges, whose order decides where a cycle is cut.

    An edge that closes a cycle counts for neither weights nor depths.
    """

    def __init__(self, terms: Iterable[str], edges: Iterable[tuple[str, str]]) -> None:
        self.parents: dict[str, list[str]] = {term: [] for term in sorted(terms)}
        self.children: dict[str, list[str]] = {}
        for child, parent in edges:
            self.parents[child].append(parent)
            self.children.setdefault(parent, []).append(child)
        self.cycle_edges: list[tuple[str, str]] = []
        self.order = self._parents_first()
        for child, parent in self.cycle_edges:
            self.parents[child].remove(parent)
        self.roots = [term for term, parents in self.parents.items() if not parents]

    def _parents_first(self) -> list[str]:
        """Sort the terms, parents first. Starting at the roots cuts a cycle at its edge back up."""
        finished: list[str] = []
        is_open: dict[str, bool] = {}
        for start in [*(term for term, parents in self.parents.items() if not parents), *self.parents]:
            if start in is_open:
                continue
            is_open[start], stack = True, [(start, iter(self.children.get(start, ())))]
            while stack:
                term, children = stack[-1]
                for child in children:
                    if child not in is_open:
                        is_open[child] = True
                        stack.append((child, iter(self.children.get(child, ()))))
                        break
                    if is_open[child]:
                        self.cycle_edges.append((child, term))
                else:
                    is_open[term] = False
                    finished.append(stack.pop()[0])
        return finished[::-1]

    def depths(self, prefix: str) -> dict[str, int]:
        """The depth of each term with this prefix: the fewest such terms on a path from it up to a root.

        A root has the prefix and no ancestor that has it. Other terms are imports, and add nothing to a path.
        """
        depths: dict[str, int] = {}
        for term in self.order:
            above = min((depths[parent] for parent in self.parents[term] if parent in depths), default=0)
            if depth := above + term.startswith(prefix):
                depths[term] = depth
        return {term: depth for term, depth in depths.items() if term.startswith(prefix)}

    def automatic_anchors(self) -> list[str]:
        """The children of the root with the most descendants; of equal roots, the first by identifier."""
        roots = [root for root in self.roots if root in self.children]
        # Each term's roots are the bits of a number, so that roots which share a subtree walk it once.
        above = {root: 1 << index for index, root in enumerate(roots)}
        for term in self.order:
            if parents := self.parents[term]:
                above[term] = above[parents[0]]
                for parent in parents[1:]:
                    above[term] |= above[parent]
        sizes = [0] * len(roots)
        for bits, terms in Counter(above.values()).items():
            while bits:
                sizes[(index := bits.bit_length() - 1)] += terms
                bits ^= 1 << index
        if not roots:
            return []
        largest = roots[sizes.index(max(sizes))]
        return [child for child in self.children[largest] if largest in self.parents[child]]

    def weights(self, anchors: Collection[str]) -> dict[str, Mapping[str, float]]:
        """For each term that reaches an anchor, its weight of 1 by anchor. Terms may share one mapping."""
        weights: dict[str, Mapping[str, float]] = {anchor: {anchor: 1.0} for anchor in anchors}
        for term in self.order:
            if term in weights:
                continue
            reaching = [weights[parent] for parent in self.parents[term] if parent in weights]
            if len(reaching) == 1:
                weights[term] = reaching[0]
            elif reaching:
                total: dict[str, float] = defaultdict(float)
                for of_parent in reaching:
                    for anchor, weight in of_parent.items():
                        total[anchor] += weight
                weights[term] = {anchor: weight / len(reaching) for anchor, weight in total.items()}
        return weights
