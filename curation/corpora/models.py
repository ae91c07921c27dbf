from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from curation.common.names import NAME_LENGTH
from curation.errors import NotFoundError
from curation.language import noun_analyser


class Language(models.TextChoices):
    JAPANESE = "ja", _("Japanese")
    ENGLISH = "en", _("English")


class CorpusManager(models.Manager["Corpus"]):
    def get_queryset(self) -> models.QuerySet["Corpus"]:
        return super().get_queryset().filter(deleted=False).select_related("analysis", "reference__analysis")

    def named(self, name: str) -> "Corpus":
        corpus = self.filter(name=name).first() if name.isprintable() else None
        if corpus is None:
            raise NotFoundError(_("There is no corpus called “%(name)s”.") % {"name": name})
        return corpus

    def analysed(self) -> models.QuerySet["Corpus"]:
        return self.exclude(analysis=None).order_by("-pk")


class Corpus(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)
    language = models.CharField(max_length=2, choices=Language)
    description = models.TextField(blank=True)
    # What editors see. Pointing it at a complete analysis is the one step that publishes it.
    analysis = models.OneToOneField("Analysis", models.SET_NULL, null=True, related_name="+")
    reference = models.ForeignKey("self", models.SET_NULL, null=True, related_name="dependants")
    pool_graph = models.BooleanField(default=False)
    # Gone for users at once, while a job removes its rows.
    deleted = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    objects = CorpusManager()
    with_deleted = models.Manager["Corpus"]()

    class Meta:
        verbose_name_plural = "corpora"
        constraints = [models.UniqueConstraint("name", condition=Q(deleted=False), name="one_corpus_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("corpus", args=[self.name])

    @property
    def subject(self) -> str:
        """Its jobs run one after another."""
        return f"corpus {self.pk}"

    def visible_documents(self) -> models.QuerySet["Document"]:
        return self.documents.filter(removed=False, batch__lte=self.analysis_id or 0)

    def visible_passages(self) -> models.QuerySet["Passage"]:
        return Passage.objects.filter(document__in=self.visible_documents())


class Analysis(models.Model):
    """One scoring of a corpus. Its candidates are in its `columns`, and never change."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="analyses")
    # Names it in caches. A primary key can come round again after a restore.
    uuid = models.UUIDField(default=uuid4)
    analyser = models.CharField(max_length=100)
    documents = models.BigIntegerField(default=0)
    text_bytes = models.BigIntegerField(default=0)
    sentences = models.BigIntegerField(default=0)
    candidates = models.BigIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return str(self.uuid)


class Column(models.Model):
    """A slice of one packed array: the candidates' counts, scores or look-alikes, or the tokens.

    Stored by column, half a million candidates are written in a fraction of a second, and can be filtered and
    sorted in any order without an index for each.
    """

    analysis = models.ForeignKey(Analysis, models.CASCADE, related_name="columns", db_index=False)
    name = models.CharField(max_length=40)
    part = models.IntegerField()
    parts = models.IntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint("analysis", "name", "part", name="one_slice_a_place")]

    def __str__(self) -> str:
        return f"{self.name} {self.part}"


class Document(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="documents", db_index=False)
    # The id of the analysis that added it. Editors see it once that one, or a later one, is published.
    batch = models.BigIntegerField()
    removed = models.BooleanField(default=False)
    digest = models.CharField(max_length=32)
    text_bytes = models.BigIntegerField()
    source = models.TextField()
    title = models.TextField()
    identifier = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["corpus", "batch", "removed"])]

    def __str__(self) -> str:
        return self.title or self.identifier or self.source


class Passage(models.Model):
    """A few thousand characters of a document, cut between sentences. In order, they are its whole text.

    A long document can so be shared among workers, and a sentence is fetched without the rest.
    """

    document = models.ForeignKey(Document, models.CASCADE, related_name="passages")
    # Repeated from the document, so that a range of ids is all that a worker has to search.
    corpus = models.ForeignKey(
        Corpus, models.DO_NOTHING, db_index=False, db_constraint=False, related_name="+"
    )
    length = models.IntegerField()
    text = models.TextField()

    def __str__(self) -> str:
        return self.text[:40]


class Shard(models.Model):
    """A range of passages that one worker tokenises. It lasts until its analysis is published."""

    analysis = models.ForeignKey(Analysis, models.CASCADE, related_name="shards")
    first_passage = models.BigIntegerField()
    last_passage = models.BigIntegerField()
    # The share of the job's text that it holds, for the progress bar.
    share = models.FloatField()
    tokens = models.BinaryField(null=True)

    def __str__(self) -> str:
        return f"{self.first_passage}–{self.last_passage}"


class StopList(models.Model):
    """An admin's list of the words that set a candidate aside. A language without one uses its default."""

    language = models.CharField(max_length=2, choices=Language, primary_key=True)
    words = models.JSONField()

    def __str__(self) -> str:
        return self.language

    @classmethod
    def words_for(cls, language: str) -> list[str]:
        edited = cls.objects.filter(language=language).first()
        return edited.words if edited else list(noun_analyser(language).STOP_WORDS)
