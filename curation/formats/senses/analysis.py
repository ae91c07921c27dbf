"""Tagged sentences as the clauses that the methods learn from."""

import re
from collections.abc import Callable, Sequence

from curation.formats.senses.records import ExampleRecord
from curation.language import verb_analyser
from wsd.clause import Clause
from wsd.decision import Example

# Put in place of a word that the analyser does not take for a verb, to find what it would govern.
_STAND_INS = {"ja": "行う", "en": "gets"}
_ENDING = re.compile(r"(?<=.)(する|[ぁ-ん]|[ey])$")


def analyse_examples(
    records: Sequence[ExampleRecord],
    language: str,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> list[Example]:
    """One example for each record, even if the analyser misses its verb; its clause marks the verb if it can.

    `progress` is told the sentences done and their total, and may raise to cancel.
    """
    analyser = verb_analyser(language)
    texts = list(dict.fromkeys(record.text for record in records))
    analysed: dict[str, list[Clause]] = {}
    for text, found in zip(texts, analyser.clauses(texts), strict=True):
        analysed[text] = found
        if len(analysed) % 200 == 0:
            progress(len(analysed), len(texts))

    spans = [_span(record, analysed[record.text]) for record in records]
    clauses = [
        _at(analysed[record.text], record.verb, *span) for record, span in zip(records, spans, strict=True)
    ]
    missed = [i for i, (start, end) in enumerate(spans) if clauses[i] is None and start < end]
    stand_in = _STAND_INS[language]
    rewritten = (records[i].text[: spans[i][0]] + stand_in + records[i].text[spans[i][1] :] for i in missed)
    for i, found in zip(missed, analyser.clauses(rewritten), strict=True):
        start, end = spans[i]
        if clause := _at(found, "", start, start + len(stand_in)):
            clauses[i] = _restored(clause, start, end, end - start - len(stand_in))
    progress(len(texts), len(texts))
    return [
        Example(
            (clause or Clause("", *span))._replace(verb=record.verb),
            record.senses,
            record.headword,
            record.text,
        )
        for record, clause, span in zip(records, clauses, spans, strict=True)
    ]


def _span(record: ExampleRecord, found: list[Clause]) -> tuple[int, int]:
    """By offsets, by lemma, by the headword's stem, or as the only verb there is. Empty if all fail."""
    if record.start is not None and record.end is not None:
        return record.start, record.end
    if same := [clause for clause in found if clause.verb == record.verb]:
        best = max(reversed(same), key=lambda clause: len(clause.arguments))
        return best.start, best.end
    headword = record.headword or record.verb
    for form in headword, _ENDING.sub("", headword):
        # A Latin stem must begin a word, and takes the rest of it.
        if matches := list(re.finditer(rf"(?<![a-z]){re.escape(form)}[a-z]*", record.text, re.IGNORECASE)):
            return matches[-1].span()
    return (found[0].start, found[0].end) if len(found) == 1 else (0, 0)


def _at(found: list[Clause], verb: str, start: int, end: int) -> Clause | None:
    overlapping = [clause for clause in found if clause.start < end and start < clause.end]
    return max(overlapping, key=lambda clause: (clause.verb == verb, len(clause.arguments)), default=None)


def _restored(clause: Clause, start: int, end: int, shift: int) -> Clause:
    """Offsets into the real sentence again. The cues are the stand-in's, so they go."""
    arguments = tuple(
        argument._replace(start=argument.start + shift, end=argument.end + shift)
        if argument.start > start
        else argument
        for argument in clause.arguments
    )
    return clause._replace(start=start, end=end, arguments=arguments, cues=())
