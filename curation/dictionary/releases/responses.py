"""An export over HTTP, with the validators that pollers rely on."""

import time

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header, http_date

from curation.dictionary.releases.exports import Export, body_of
from curation.dictionary.releases.models import ExportFile
from curation.formats.exports import FORMATS


def export_response(request: HttpRequest, export: Export) -> HttpResponse:
    file = export.file()
    response = _headers(export, file)
    response = (
        get_conditional_response(request, response["ETag"], _modified(export, file), response) or response
    )
    if response.status_code == 200 and request.method == "GET":
        # The live file may have been replaced since, so its headers are read again with its bytes.
        file = export.file("body")
        response = _headers(export, file)
        response.content = body_of(file)
    response["Hibon-Omitted"] = file.omitted
    response["Hibon-Release"] = str(export.release or "live")
    # Last-Modified must not lie in the future, as it would after two changes in one second.
    time.sleep(min(1, max(0, _modified(export, file) - time.time())))
    return response


def _headers(export: Export, file: ExportFile) -> HttpResponse:
    return HttpResponse(
        content_type=FORMATS[export.variant.format].content_type,
        headers={
            "ETag": f'"{file.sha256}"',
            "Last-Modified": http_date(_modified(export, file)),
            "Content-Length": file.size,
            "Content-Disposition": content_disposition_header(True, export.filename),
            "Cache-Control": "private, no-cache",
        },
    )


def _modified(export: Export, file: ExportFile) -> int:
    return int((export.moved or file.modified).timestamp())
