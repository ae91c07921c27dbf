from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from curation.language import LANGUAGES
from curation.senses.api import admins as admin_api
from curation.senses.api import editors as editor_api
from curation.senses.models import Inventory, Thesaurus
from curation.senses.tasks import ImportSenses, ImportThesaurus
from curation.senses.views import admins, editors


class LanguageConverter(StringConverter):
    regex = "|".join(LANGUAGES)


register_converter(LanguageConverter, "language")

pages = [
    path("", editors.verb_list, name="verbs"),
    path("verbs/<path:word>/", editors.verb_detail, name="verb"),
    path("popover/", editors.popover, name="sense-popover"),
    path("sentence/", editors.sentence, name="sense-sentence"),
    path("resources/", admins.resource_list, name="sense-resources"),
    path("install/", admins.install, name="sense-install"),
    path("label/", admins.label, name="sense-label"),
    path("thesauri/", admins.upload, {"work": ImportThesaurus}, name="thesaurus-upload"),
    path("thesauri/<str:name>/", admins.thesaurus_detail, name="thesaurus"),
    path("thesauri/<str:name>/delete/", admins.delete, {"model": Thesaurus}, name="thesaurus-delete"),
    path("inventories/", admins.upload, {"work": ImportSenses}, name="inventory-upload"),
    path("inventories/<str:name>/delete/", admins.delete, {"model": Inventory}, name="inventory-delete"),
    path("evaluations/", admins.evaluation_list, name="evaluations"),
]
api = [
    path("", admin_api.SetupDetail.as_view()),
    path("install/", admin_api.Install.as_view()),
    path("labelling/", admin_api.Labelling.as_view()),
    path("thesauri/", admin_api.ThesaurusList.as_view()),
    path("thesauri/<str:name>/", admin_api.ThesaurusDetail.as_view()),
    path("thesauri/<str:name>/concepts/<int:id>/", admin_api.ConceptDetail.as_view()),
    path("thesauri/<str:name>/words/", admin_api.Words.as_view()),
    path("thesauri/<str:name>/coverage/", admin_api.Coverage.as_view()),
    path("inventories/", admin_api.InventoryList.as_view()),
    path("inventories/<str:name>/", admin_api.InventoryDetail.as_view()),
    path("evaluations/", admin_api.EvaluationList.as_view()),
    path("evaluations/<int:id>/", admin_api.EvaluationDetail.as_view()),
    path("labels/", editor_api.LabelText.as_view()),
    path("collocations/", editor_api.Collocations.as_view()),
    path("verbs/", editor_api.VerbList.as_view()),
    path("verbs/<str:verb>/", editor_api.VerbDetail.as_view()),
    path("verbs/<str:verb>/examples/", editor_api.VerbExamples.as_view()),
    path("verbs/<str:verb>/senses/", editor_api.VerbSenses.as_view()),
    path("verbs/<str:verb>/senses/<path:sense>/", editor_api.VerbSense.as_view()),
    path("corrections/", editor_api.Corrections.as_view(), name="api-corrections"),
    path("corrections/<int:id>/take-back/", editor_api.TakeBack.as_view(), name="api-take-back"),
]
urlpatterns = [
    path("senses/", editors.home, name="senses"),
    path("senses/evaluations/<int:pk>/", admins.evaluation_detail, name="evaluation"),
    path("senses/<language:language>/", include(pages)),
    path("api/v1/senses/<language:language>/", include(api)),
]
