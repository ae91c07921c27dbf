"""Making a release, and choosing which one is `latest`."""

from collections import Counter

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from curation.accounts.models import User
from curation.dictionary.dictionaries import job_subject
from curation.dictionary.models import Dictionary
from curation.dictionary.releases.differences import KINDS, since_last_release
from curation.dictionary.releases.entries import live_entries, pack_entries, released_entries
from curation.dictionary.releases.exports import Export, Variant, next_second
from curation.dictionary.releases.models import Contents, ExportFile, Publication, Release
from curation.dictionary.releases.packing import pack_json
from curation.dictionary.validation import clean_text
from curation.formats.exports import FORMATS
from curation.jobs.models import Job
from curation.jobs.work import Work
from curation.language import noun_analyser


def start_release(dictionary: Dictionary, user: User | None, note: str, owner: str = "") -> Job:
    return MakeRelease.start(
        _("Release %(name)s") % {"name": dictionary.name},
        user=user,
        owner=owner,
        subject=job_subject(dictionary.name),
        dictionary=dictionary.pk,
        note=clean_text(note, "note"),
    )


@transaction.atomic
def move_latest(release: Release) -> None:
    publication = Publication.objects.select_for_update().get_or_create(dictionary=release.dictionary)[0]
    if publication.latest_id != release.pk:
        publication.latest, publication.moved = release, next_second(publication.moved)
        publication.save(update_fields=["latest", "moved"])


def latest_number(dictionary: Dictionary) -> int | None:
    return Publication.objects.filter(dictionary=dictionary).values_list("latest__number", flat=True).first()


def files_of(release: Release) -> QuerySet[ExportFile]:
    files = ExportFile.objects.filter(dictionary=release.dictionary_id, number=release.number)
    return files.only(*Variant._fields, "sha256", "size", "omitted").order_by("format", "pk")


class MakeRelease(Work):
    """Every format is written now and kept, as later writers or a later analyser could give other bytes."""

    kind = "release"
    priority = 1
    result_template = "releases/_made.html"

    def begin(self) -> None:
        self.add_step("freeze")
        for format in FORMATS:
            self.add_step("write", 1, format=format)
        self.add_step("publish", 2)

    def freeze(self) -> None:
        if self._own.exists():
            return
        self.report(gettext_noop("Reading the terms"))
        dictionary = Dictionary.objects.get(pk=self.job.arguments["dictionary"])
        entries = live_entries(dictionary)
        differences = since_last_release(dictionary, entries)
        counts = Counter(difference.change for difference in differences)
        contents = Contents(entries=pack_entries(entries), differences=pack_json(differences))
        with self.writing():
            last = dictionary.releases.first()
            contents.release = Release.with_incomplete.create(
                dictionary=dictionary,
                number=last.number + 1 if last else 1,
                note=self.job.arguments["note"],
                analyser=noun_analyser("ja").version(),
                user=self.job.user,
                terms=len(entries),
                **{kind: counts[kind] for kind in KINDS},
            )
            contents.save(force_insert=True)
            Job.objects.filter(pk=self.job.pk).update(result={"id": contents.release.pk})

    def write(self, format: str) -> None:
        release = self._own.get()
        entries = released_entries(release)
        total = sum(len(Variant.every(name)) for name in FORMATS)
        for variant in Variant.every(format):
            self.report(gettext_noop("Writing the files"), files_of(release).count() / total)
            export = Export(release.dictionary, variant, release)
            written = export.write(entries)
            with self.writing():
                export.store(written)

    def publish(self) -> None:
        release = self._own.get()
        with self.committing(dictionary=release.dictionary.name, release=release.number):
            self._own.update(is_complete=True)
            move_latest(release)

    def undo(self) -> None:
        for release in self._own.filter(is_complete=False):
            for file in files_of(release):
                file.delete()
            release.delete()

    @property
    def _own(self) -> QuerySet[Release]:
        return Release.with_incomplete.filter(pk=self.job.result.get("id", 0))
