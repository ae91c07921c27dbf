from contextlib import suppress

from django.db import IntegrityError

from curation.common.failures import SupersededError
from curation.corpora.models import Corpus
from curation.dictionary.models import Dictionary
from curation.jobs.models import Job, State
from curation.jobs.work import Work
from curation.review import learning


class Refit(Work):
    kind = "refit"
    listed = False
    # An editor is about to want the result.
    priority = 10

    @classmethod
    def if_behind(cls, corpus: Corpus, dictionary: Dictionary, revisions: int = 1) -> None:
        subject = f"refit {corpus.pk} {dictionary.pk}"
        is_behind = learning.revisions_behind(corpus, dictionary) >= revisions
        if is_behind and not Job.objects.filter(subject=subject, state=State.QUEUED).exists():
            cls.start(corpus.name, subject=subject, corpus=corpus.pk, dictionary=dictionary.pk)

    def run(self) -> None:
        dictionary = Dictionary.objects.get(pk=self.job.arguments["dictionary"])
        for corpus in Corpus.objects.analysed().filter(pk=self.job.arguments["corpus"]):
            # The analysis may be replaced meanwhile, and the next verdicts then bring another fit.
            with suppress(SupersededError, IntegrityError):
                learning.refit(corpus, dictionary)
