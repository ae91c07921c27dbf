from curation.senses.management.commands._importing import ImportCommand
from curation.senses.tasks import ImportSenses


class Command(ImportCommand):
    help = "Import verb senses with tagged examples: a table, the predicate thesaurus or SemCor."
    work = ImportSenses
