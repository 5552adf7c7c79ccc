// Notes the order in which players are picked, and numbers the pairs that it makes.

const picks = document.querySelector(".picks");
const order = document.querySelector("[name=order]");

function number() {
  const ticked = new Map([...picks.querySelectorAll(":checked")].map((box) => [box.value, box]));
  const inOrder = [...new Set([...order.value.split(" "), ...ticked.keys()])];
  const picked = inOrder.filter((player) => ticked.has(player));
  order.value = picked.join(" ");
  picked.forEach((player, at) => {
    ticked.get(player).nextElementSibling.dataset.pair = Math.floor(at / picks.dataset.each) + 1;
  });
}

if (picks && picks.dataset.each > 1) {
  picks.addEventListener("change", number);
  number();
}
