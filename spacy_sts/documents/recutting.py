"""Text that is typed alike in two documents, but cut into other sentences.

A table's row is one sentence in a Word file, and may be one for each cell in its PDF.
"""

from .chains import heaviest_chain
from .joins import Link
from .sentences import Sentences

_MOST_SENTENCES = 100


def link_recut(links: list[Link], left: Sentences, right: Sentences) -> list[Link]:
    """Link the stretches that are typed alike beside each link, in place of what they overlap."""
    places = [(link.left.start, link.right.start) for link in links]
    in_order = [links[k] for k in heaviest_chain(places, [1.0] * len(links))]
    ends = Link(range(len(left), len(left)), range(len(right), len(right)))
    owners = [{i: link for link in links for i in link[side]} for side in (0, 1)]
    settled = {link for link in in_order if left.typed(link.left) == right.typed(link.right)}
    kept = set(links)
    for step in (1, -1):
        for link in [Link(range(0), range(0)), *in_order, ends][::step]:
            if link.left and link not in kept:
                continue
            while (found := _alike_beside(link, step, left, right)) and found not in kept:
                overlapped = {owners[s].get(i) for s in (0, 1) for i in found[s]} & kept
                if overlapped & settled:
                    break
                kept -= overlapped
                kept.add(link := found)
                settled.add(found)
                for side in (0, 1):
                    owners[side].update(dict.fromkeys(found[side], found))
    return sorted(kept, key=lambda link: link.left.start)


def _alike_beside(link: Link, step: int, left: Sentences, right: Sentences) -> Link | None:
    """Return the fewest sentences after a link, or before it, that have the same words."""
    taken: tuple[list[int], list[int]] = [], []
    words: tuple[list[str], list[str]] = [], []
    for _ in range(_MOST_SENTENCES):
        side = int(len(words[1]) < len(words[0]))
        text, run = (left, right)[side], link[side]
        i = (run.stop if step > 0 else run.start - 1) + step * len(taken[side])
        if not 0 <= i < len(text):
            return None
        taken[side].append(i)
        words[side].extend(text.typed(range(i, i + 1))[::step])
        shared = min(map(len, words))
        if words[0][:shared] != words[1][:shared]:
            return None
        if words[0] == words[1] and all(taken):
            return Link(*(range(min(numbers), max(numbers) + 1) for numbers in taken))
    return None
