"""How often each sense of one verb takes each noun sense in each relation."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from wsd.clause import Clause
from wsd.thesaurus import ROOT, Thesaurus

# A concept, or an unknown noun, which is a leaf of its own under the root.
Node = int | str


class Counts:
    """`tagged` pairs each clause with the number of its sense."""

    def __init__(self, senses: Sequence[str], tagged: Sequence[tuple[Clause, int]], thesaurus: Thesaurus):
        self.senses = senses
        self.tagged = tagged
        self.thesaurus = thesaurus
        self.totals = [0] * len(senses)
        for _, sense in tagged:
            self.totals[sense] += 1
        self._sums: dict[tuple[str, frozenset[Node]], list[float]] = {}

    def leaves(self, nouns: Sequence[str]) -> tuple[str, Sequence[Node]]:
        noun, leaves = self.thesaurus.look_up(nouns)
        return noun, leaves or [noun]

    def ancestors(self, leaf: Node) -> Collection[Node]:
        return (leaf, ROOT) if isinstance(leaf, str) else self.thesaurus.ancestors(leaf)

    def depth(self, node: Node) -> int:
        return 1 if isinstance(node, str) else self.thesaurus.depths[node]

    def name(self, node: Node) -> str:
        return node if isinstance(node, str) else self.thesaurus.labels[node]

    def leaf_count(self, nodes: frozenset[Node], leaves: Iterable[Node]) -> int:
        """|U| for `nodes` above `leaves`. The root also holds each unknown noun met so far."""
        known = frozenset(node for node in nodes if isinstance(node, int))
        if ROOT not in nodes:
            return len(nodes) - len(known) + self.thesaurus.leaf_count(known)
        unseen = sum(isinstance(leaf, str) and leaf not in self._unknown for leaf in leaves)
        return self.thesaurus.leaf_count(known) + len(self._unknown) + unseen

    def under(self, relation: str, nodes: frozenset[Node]) -> list[float]:
        """Counts by sense over the leaves under any of the nodes, each leaf once."""
        key = relation, nodes
        if key not in self._sums:
            leaves = {leaf for node in nodes for leaf in self._seen_under.get((relation, node), ())}
            sums = [0.0] * len(self.senses)
            for leaf in leaves:
                for sense, count in self._by_leaf[relation, leaf].items():
                    sums[sense] += count
            # Rounding makes equal counts tie, whatever order their fractions were added in.
            self._sums[key] = [round(count, 9) for count in sums] if leaves else sums
        return self._sums[key]

    @cached_property
    def _by_leaf(self) -> dict[tuple[str, Node], dict[int, float]]:
        counts: dict[tuple[str, Node], dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for clause, sense in self.tagged:
            for argument in clause.arguments:
                _, leaves = self.leaves(argument.nouns)
                for leaf in leaves:
                    counts[argument.relation, leaf][sense] += 1 / len(leaves)
        return counts

    @cached_property
    def _seen_under(self) -> dict[tuple[str, Node], list[Node]]:
        seen = defaultdict(list)
        for relation, leaf in self._by_leaf:
            for node in self.ancestors(leaf):
                seen[relation, node].append(leaf)
        return seen

    @cached_property
    def _unknown(self) -> set[str]:
        return {leaf for _, leaf in self._by_leaf if isinstance(leaf, str)}
