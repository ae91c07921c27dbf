from typing import Any

from rest_framework import serializers

from curation.senses.models import Correction, Evaluation, Inventory, Setup, Thesaurus
from wsd.methods import METHODS

Plain = serializers.Serializer[Any]


class SenseSetupSerializer(serializers.ModelSerializer[Setup]):
    thesaurus = serializers.CharField(allow_null=True)
    inventory = serializers.CharField(allow_null=True)
    method = serializers.ChoiceField(METHODS)

    class Meta:
        model = Setup
        fields = ["thesaurus", "inventory", "method", "alpha", "theta"]


class ThesaurusSerializer(serializers.ModelSerializer[Thesaurus]):
    class Meta:
        model = Thesaurus
        fields = ["name", "is_starter", "credit", "concepts", "words", "created"]


class InventorySerializer(serializers.ModelSerializer[Inventory]):
    class Meta:
        model = Inventory
        fields = ["name", "is_starter", "credit", "verbs", "senses", "examples", "created"]


class ResourceUploadSerializer(Plain):
    name = serializers.CharField(help_text="It replaces one of the same name.")
    file = serializers.ListField(child=serializers.FileField(allow_empty_file=True), min_length=1)


class LabelledCorpusSerializer(Plain):
    corpus = serializers.CharField()
    share = serializers.FloatField(help_text="How much of it the workers have labelled.")


class ConceptNameSerializer(Plain):
    id = serializers.IntegerField()
    label = serializers.CharField(allow_blank=True)  # type: ignore[assignment]


class ConceptSerializer(ConceptNameSerializer):
    path = ConceptNameSerializer(many=True)
    parents = ConceptNameSerializer(many=True)
    children = ConceptNameSerializer(many=True)
    more_children = serializers.IntegerField()
    words = serializers.ListField(child=serializers.CharField())


class ThesaurusWordSerializer(Plain):
    word = serializers.CharField()
    paths = serializers.ListField(child=ConceptNameSerializer(many=True))


class NounCountSerializer(Plain):
    noun = serializers.CharField()
    count = serializers.IntegerField()


class CoverageSerializer(Plain):
    corpus = serializers.CharField()
    running = serializers.FloatField(help_text="The share of the common nouns in its text that are listed.")
    distinct = serializers.FloatField()
    missing = NounCountSerializer(many=True)


class SenseQuerySerializer(Plain):
    q = serializers.CharField(default="", allow_blank=True)


class CorpusQuerySerializer(Plain):
    corpus = serializers.CharField()


class OptionalCorpusSerializer(Plain):
    corpus = serializers.CharField(required=False)


class CompoundQuerySerializer(CorpusQuerySerializer):
    term = serializers.CharField(max_length=200)


class CollocationSerializer(Plain):
    relation = serializers.CharField()
    verb = serializers.CharField()
    uses = serializers.IntegerField()


class NewEvaluationSerializer(Plain):
    inventory = serializers.CharField()
    thesaurus = serializers.CharField()
    test = serializers.FileField(required=False, help_text="Train on everything, and test on these examples.")
    alpha = serializers.FloatField(required=False)
    theta = serializers.FloatField(required=False)


class MethodScoreSerializer(Plain):
    method = serializers.CharField()
    applicability = serializers.FloatField()
    precision = serializers.FloatField(allow_null=True)
    f1 = serializers.FloatField()
    confident_share = serializers.FloatField()
    confident_precision = serializers.FloatField(allow_null=True)


class EvaluationSerializer(serializers.ModelSerializer[Evaluation]):
    scores = MethodScoreSerializer(many=True)

    class Meta:
        model = Evaluation
        fields = ["id", "inventory", "thesaurus", "protocol", "cases", "scores", "created"]


class FullEvaluationSerializer(EvaluationSerializer):
    curve = serializers.ListField(
        child=serializers.DictField(), help_text="`combined` at each least confidence."
    )
    verbs = serializers.ListField(
        child=serializers.DictField(), help_text="Applicability and precision by method."
    )

    class Meta(EvaluationSerializer.Meta):
        fields = [*EvaluationSerializer.Meta.fields, "curve", "verbs"]


class SenseTextSerializer(Plain):
    text = serializers.CharField(trim_whitespace=False)
    method = serializers.ChoiceField(METHODS, required=False)


class LabelledVerbSerializer(Plain):
    verb = serializers.CharField()
    start = serializers.IntegerField(help_text="In code points.")
    end = serializers.IntegerField()
    sense = serializers.CharField(allow_null=True)
    gloss = serializers.CharField(allow_null=True, allow_blank=True)
    status = serializers.CharField(help_text="confident, suggestion, undecided, corrected or unlisted.")
    confidence = serializers.FloatField(allow_null=True)
    evidence = serializers.DictField(
        help_text="The `argument` that decided, the `rivals` and the paper's `tests`."
    )


class VerbSerializer(Plain):
    verb = serializers.CharField()
    senses = serializers.IntegerField()
    examples = serializers.IntegerField(source="tagged")


class RelationNounsSerializer(Plain):
    relation = serializers.CharField()
    nouns = NounCountSerializer(many=True)


class NewSenseSerializer(Plain):
    sense = serializers.CharField()
    gloss = serializers.CharField(default="", allow_blank=True)


class SenseProfileSerializer(NewSenseSerializer):
    added = serializers.BooleanField(help_text="An editor added it.")
    examples = serializers.IntegerField()
    uses = serializers.IntegerField(help_text="In the corpus.")
    sentences = serializers.ListField(child=serializers.CharField())
    example_nouns = RelationNounsSerializer(many=True)
    corpus_nouns = RelationNounsSerializer(many=True)


class VerbProfileSerializer(Plain):
    verb = serializers.CharField()
    corpus = serializers.CharField(allow_null=True)
    retraining = serializers.BooleanField(help_text="The corpus's counts predate the last correction.")
    undecided = serializers.IntegerField()
    senses = SenseProfileSerializer(many=True)


class NewExampleSerializer(Plain):
    text = serializers.CharField()
    sense = serializers.CharField()


class NewCorrectionSerializer(NewExampleSerializer):
    text = serializers.CharField(
        trim_whitespace=False, help_text="One sentence, exactly as the corpus has it."
    )
    start = serializers.IntegerField(help_text="Where the verb starts, in code points.")


class CorrectionSerializer(serializers.ModelSerializer[Correction]):
    start = serializers.IntegerField()
    user = serializers.CharField(allow_null=True)

    class Meta:
        model = Correction
        fields = ["id", "verb", "text", "start", "sense", "gloss", "inventory", "user", "created"]
