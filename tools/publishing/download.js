// A page opened as a file may neither fetch nor download another, but may load a script.
function saveDownload(name, text) {
  const file = new Blob([text], { type: "application/octet-stream" });
  const link = { href: URL.createObjectURL(file), download: name };
  Object.assign(document.createElement("a"), link).click();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.btn-download-source-button");
  if (!link) return;
  event.preventDefault();
  const script = { src: `${link.href}.js` };
  document.head.append(Object.assign(document.createElement("script"), script));
});
