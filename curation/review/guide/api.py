from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.common.api import validated
from curation.corpora.api import CorpusView
from curation.dictionary.models import DEFAULT_DICTIONARY, Dictionary
from curation.review.guide.suggestions import LONGEST_QUERY, Search


class GuideFilter(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=LONGEST_QUERY, help_text="One or more words or compounds.")
    dictionary = serializers.CharField(default=DEFAULT_DICTIONARY)
    without_dictionary = serializers.BooleanField(default=False, help_text="Suggest single words only.")
    limit = serializers.IntegerField(default=20, min_value=1, max_value=200)


class SuggestionSerializer(serializers.Serializer[Any]):
    term = serializers.CharField()
    score = serializers.FloatField(help_text="Comparable only within one answer.")
    accepted = serializers.BooleanField(help_text="Whether it is a compound from the dictionary.")


class GuideSerializer(serializers.Serializer[Any]):
    documents = serializers.IntegerField(help_text="How many match the query.")
    results = SuggestionSerializer(many=True)


class Guide(CorpusView):
    @extend_schema(parameters=[GuideFilter], responses=GuideSerializer)
    def get(self, request: Request, name: str) -> Response:
        """The words and accepted compounds most characteristic of the documents that match a query."""
        corpus, given = self.corpus, validated(GuideFilter, request.query_params)
        dictionary = None if given["without_dictionary"] else Dictionary.objects.named(given["dictionary"])
        search = Search(corpus, given["q"])
        found = {"documents": search.documents, "results": search.results(dictionary, given["limit"])}
        return Response(GuideSerializer(found).data)
