// Says why, if this browser cannot run the site. It is in old JavaScript, so that any browser can.

(function () {
  function hasWorkers() {
    // Workers cannot be asked whether they take modules. These streams came at about that time.
    return "Worker" in window && "DecompressionStream" in window;
  }

  function lack() {
    if (location.protocol === "file:") {
      return "jotto cannot run from a folder. Put the folder on a web server, and open it there.";
    }
    if (typeof WebAssembly !== "object") {
      return "jotto needs WebAssembly, which this browser lacks or has turned off, as Lockdown Mode does.";
    }
    var hasStyles = window.CSS && CSS.supports && CSS.supports("selector(:has(a))");
    if (!(hasStyles && hasWorkers() && "HTMLDialogElement" in window)) {
      return "This browser is too old for jotto. Update it, or try another.";
    }
    return "";
  }

  var message = document.getElementById("door-message");
  if (message) message.textContent = lack();
})();
