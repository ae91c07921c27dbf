from django.conf import settings
from django.db import models

from curation.corpora.models import Analysis, Corpus
from curation.dictionary.models import Dictionary


class Round(models.Model):
    """The list that one editor is working through. It is fixed when made, so it never reshuffles."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="+")
    # The order and filters, as a query string.
    view = models.TextField()
    # Spellings, which keep their meaning when the corpus is analysed again.
    terms = models.JSONField()
    # What the editor left undecided in earlier rounds of this view.
    skipped = models.JSONField(default=list)
    number = models.IntegerField(default=1)
    analysis_uuid = models.UUIDField()
    touched = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.view} #{self.number}"


class LearnedScores(models.Model):
    """The learner's latest score for each candidate, from one dictionary's verdicts."""

    analysis = models.ForeignKey(Analysis, models.CASCADE, related_name="+")
    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="+")
    # The dictionary's revision, and how many verdicts there were to learn from.
    revision = models.BigIntegerField()
    verdicts = models.IntegerField()
    scores = models.BinaryField()

    class Meta:
        verbose_name_plural = "learned scores"
        constraints = [models.UniqueConstraint("analysis", "dictionary", name="one_fit_a_pair")]

    def __str__(self) -> str:
        return f"{self.verdicts} verdicts"
