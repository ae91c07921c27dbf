// The API's browser. Without a token, its requests are made as the user who is signed in.

const domNode = document.getElementById("api-docs");

window.SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  deepLinking: true,
  defaultModelsExpandDepth: -1,
  // It would otherwise send the description's address to an outside service.
  validatorUrl: null,
  showMutatedRequest: false,
  requestInterceptor: (request) => ({ ...request, headers: { ...request.headers, "X-CSRFToken": domNode.dataset.csrf } }),
});
