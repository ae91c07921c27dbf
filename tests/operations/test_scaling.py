from tests.support.apps import jsonl


def test_an_ordinary_celery_worker_loads_a_corpus(scaled):
    scaled.add_admin()
    scaled.serve("--workers", "0")
    scaled.start_worker()
    upload = {"file": jsonl("炭素税を導入する。", "炭素税に反対する。")}
    started = scaled.api("POST", "corpora/", data={"name": "news", "language": "ja"}, files=upload)
    assert scaled.finished(started)["state"] == "done"
