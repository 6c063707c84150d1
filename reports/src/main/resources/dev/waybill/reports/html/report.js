// The address names the open cell, so that a cell can be linked to. Without this script the style
// sheet shows the same dialog, only with no focus trap and no Escape key.
document.documentElement.classList.add("scripted");

function show(id) {
  const target = document.getElementById(id);
  document.querySelector("dialog[open]")?.close();
  if (target instanceof HTMLDialogElement) {
    target.showModal();
    history.replaceState(null, "", "#" + id);
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  const id = link?.getAttribute("href").slice(1);
  const backdrop = event.target instanceof HTMLDialogElement;
  const opensCell = document.getElementById(id) instanceof HTMLDialogElement;
  if ((backdrop || opensCell || id === "close") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    show(id);
  }
});

document.addEventListener(
  "close",
  () => {
    if (!document.querySelector("dialog[open]")) {
      history.replaceState(null, "", location.pathname + location.search);
    }
  },
  true,
);

addEventListener("hashchange", () => show(location.hash.slice(1)));
show(location.hash.slice(1));
