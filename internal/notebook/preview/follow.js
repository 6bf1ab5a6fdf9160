// follow reloads the page when the server has a newer version. It polls, since a
// browser opens only six connections to a server, and held ones would use them up.
const follow = (version) => {
  const show = (id, on) => (document.getElementById(id).hidden = !on);
  const poll = async () => {
    const latest = await fetch("/version").then((response) => (response.ok ? response.text() : null), () => null);
    show("preview-stopped", latest === null);
    show("preview-busy", latest === "busy");
    if (latest !== null && latest !== "busy" && latest !== version) location.reload();
    else setTimeout(poll, latest === null ? 1000 : 150);
  };
  poll();
};
