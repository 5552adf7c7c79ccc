"""The cheapest way to pair as many as can be paired."""

from collections.abc import Mapping

from companion.events.event import Meeting
from companion.events.lots import Chance

# A cost is made of ranks, each outweighing any sum of those after it. They must fit in 127 bits.
RANK = 2**26


def cheapest_pairing(costs: Mapping[Meeting, int], draw: Chance) -> list[Meeting]:
    """Only those in `costs` can meet. Lots decide between pairings that cost the same."""
    import rustworkx

    weights = [(*two, cost * 2**40 + draw(2**30)) for two, cost in sorted(costs.items())]
    top = 1 + max((weight for *_two, weight in weights), default=0)
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(weights)
    found = rustworkx.max_weight_matching(graph, True, lambda weight: top - weight)
    return sorted((min(two), max(two)) for two in found)
