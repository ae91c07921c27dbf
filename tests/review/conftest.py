import pytest

SPORTS = ["サッカー", "テニス", "ラグビー", "ゴルフ", "スキー", "野球"]
HEADS = ["選手", "大会", "協会", "教室", "用品"]


@pytest.fixture
def sports(make_corpus):
    """Thirty mundane compounds and a few others, each in two documents."""
    terms = [sport + head for sport in SPORTS for head in HEADS]
    terms += ["炭素税", "炭素国境調整", "量子コンピューター", "田中選手"]
    texts = [f"{term}{ending}" for term in terms for ending in ("がある。", "を見る。")]
    return make_corpus(*texts, "量子コンピュータと月面基地。")
