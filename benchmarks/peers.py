"""Other ways to get compounds out of a JSON Lines corpus, each written as its documentation suggests.

python -m benchmarks.peers sudachi|nltk|gensim|mecab FILE
"""

import json
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from pathlib import Path

_SENTENCE = re.compile(r"[^。\n]{1,4000}。?")


def sentences(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            yield from _SENTENCE.findall(json.loads(line)["text"])


def sudachi(path: Path) -> int:
    """Tokenising and nothing else, on one core."""
    from sudachipy import Dictionary

    tokenizer = Dictionary().tokenizer("B")
    return sum(len(tokenizer.tokenize(sentence)) for sentence in sentences(path))


def tagged(path: Path) -> tuple[list[list[str]], set[str]]:
    from sudachipy import Dictionary

    tokenizer, nouns, texts = Dictionary().tokenizer("B"), set(), []
    for sentence in sentences(path):
        texts.append(words := [])
        for morpheme in tokenizer.tokenize(sentence):
            words.append(word := morpheme.normalized_form())
            if morpheme.part_of_speech()[0] == "名詞":
                nouns.add(word)
    return texts, nouns


def nltk(path: Path) -> int:
    from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder

    texts, nouns = tagged(path)
    finder = BigramCollocationFinder.from_documents(texts)
    finder.apply_freq_filter(3)
    finder.apply_word_filter(lambda word: word not in nouns)
    return len(finder.score_ngrams(BigramAssocMeasures.likelihood_ratio))


def gensim(path: Path) -> int:
    from gensim.models.phrases import Phrases

    texts, nouns = tagged(path)
    found = Phrases(texts, min_count=3, delimiter="\t").export_phrases()
    return sum(set(phrase.split("\t")) <= nouns for phrase in found)


def mecab(path: Path) -> int:
    """MeCab with IPADIC, ranked by FLR. It stands in for pytermextract, which is not on PyPI."""
    import fugashi
    import ipadic

    tagger, runs = fugashi.GenericTagger(ipadic.MECAB_ARGS), Counter[tuple[str, ...]]()
    for sentence in sentences(path):
        for is_noun, lines in groupby(tagger.parse(sentence).splitlines(), lambda line: "\t名詞" in line):
            if is_noun:
                runs[tuple(line.partition("\t")[0] for line in lines)] += 1
    as_left, as_right = Counter[str](), Counter[str]()
    for run, count in runs.items():
        for left, right in pairwise(run):
            as_left[left] += count
            as_right[right] += count

    def flr(run: tuple[str, ...]) -> float:
        logs = sum(math.log((as_left[word] + 1) * (as_right[word] + 1)) for word in run)
        return runs[run] * math.exp(logs / (2 * len(run)))

    return len(sorted(runs, key=flr, reverse=True))


PEERS = {peer.__name__: peer for peer in (sudachi, nltk, gensim, mecab)}

if __name__ == "__main__":
    print(PEERS[sys.argv[1]](Path(sys.argv[2])))
