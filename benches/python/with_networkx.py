"""networkx's `shortest_path`, a search from both ends. Building its graph is on its clock."""

import networkx
from moves import Cell, as_array, edges, letters

CANONICAL = False


def solve(grid: list[bytes], start: Cell, goal: Cell, order: str) -> str | None:
    is_open, cols = as_array(grid), len(grid[0])
    ones, others = edges(is_open)
    graph = networkx.Graph(zip(ones.tolist(), others.tolist()))
    ends = [row * cols + col for row, col in (start, goal)]
    graph.add_nodes_from(ends)
    try:
        nodes = networkx.shortest_path(graph, *ends)
    except networkx.NetworkXNoPath:
        return None
    return letters([divmod(node, cols) for node in nodes]) if is_open[start] else None
