// Choosing the file is enough: nothing joins the club before its preview.

const { form } = document.querySelector("#upload [type=file]");

form.addEventListener("change", ({ target }) => target.files.length && form.submit());
