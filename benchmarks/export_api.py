"""Time exports through the API on a small and a large dictionary of made-up compounds.

Usage: python benchmarks/export_api.py [TERMS]. Times are this process's CPU seconds, on SQLite.
"""

import os
import sys
import tempfile
import time
from itertools import islice, product

import django

WORDS = """炭素:タンソ 宇宙:ウチュウ 医療:イリョウ 農業:ノウギョウ 金融:キンユウ 教育:キョウイク
交通:コウツウ 環境:カンキョウ 情報:ジョウホウ 観光:カンコウ 政策:セイサク 技術:ギジュツ
産業:サンギョウ 市場:シジョウ 研究:ケンキュウ 制度:セイド 施設:シセツ 計画:ケイカク"""


def fill(name, size):
    from django.db import transaction

    from curation.common.bulk import batches
    from curation.dictionary.models import Dictionary, Term

    dictionary = Dictionary.objects.create(name=name)
    compounds = islice(product([word.split(":") for word in WORDS.split()], repeat=4), size)
    same = {"dictionary": dictionary, "language": "ja", "pos": "common", "status": "accepted", "revision": 0}
    with transaction.atomic():
        for batch in batches(zip(*words, strict=True) for words in compounds):
            Term.objects.bulk_create(
                Term(
                    headword="".join(parts), parts=parts, readings=readings, variants=[], synonyms=[], **same
                )
                for parts, readings in batch
            )


def timed(client, path, status=200, times=1, **headers):
    start = time.process_time()
    for _ in range(times):
        response = client.get(path, headers=headers)
        assert response.status_code == status
    return (time.process_time() - start) / times, response


def main(large):
    from django.test import Client

    from curation.accounts.models import User
    from curation.common.database import prepare_database
    from curation.formats.exports import FORMATS

    prepare_database()
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_user("reader"), "django.contrib.auth.backends.ModelBackend")
    print("terms\tformat\tfirst s\tagain ms\t304 ms")
    for size in (100, large):
        fill(str(size), size)
        for format in FORMATS:
            path = f"/api/v1/dictionaries/{size}/export/{format}"
            first, response = timed(client, path)
            again = timed(client, path)[0]
            unchanged = timed(client, path, 304, 10, if_none_match=response["ETag"])[0]
            print(f"{size}\t{format}\t{first:.2f}\t{again * 1000:.0f}\t{unchanged * 1000:.1f}", flush=True)
        print(f"{size}\tthe page\t\t{timed(client, f'/exports/?dictionary={size}', times=10)[0] * 1000:.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(HIBON_DATA=folder, DATABASE_URL="", DJANGO_SETTINGS_MODULE="curation.settings")
        django.setup()
        main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
