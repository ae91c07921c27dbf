from curation.senses.management.commands._importing import ImportCommand
from curation.senses.tasks import ImportThesaurus


class Command(ImportCommand):
    help = "Import a thesaurus: a table of word and class, Bunrui Goi Hyo, WordNet or SKOS."
    work = ImportThesaurus
