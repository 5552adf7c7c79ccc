// How Hearts is scored. `tables` are the engine's own, and a test holds the rest to it.
import { because, plus, range, seatSides, sidesWith, sum } from "../../engine/sheet.js";

const isHeart = (card) => card[1] === "H";

export function setUp(tables, players, chosen) {
  const options = { ...tables.defaults, ...chosen },
    { target } = options;
  const seats = range(players),
    sides = seatSides(players, options.partners);
  const worth = { ...tables.values[options.values], ...tables.diamonds[options.diamond] };
  // A hand names the taker of each card that isn't a one-point heart.
  const named = Object.keys(worth).filter((card) => worth[card] !== 1);
  const bonus = named.find((card) => worth[card] < 0);
  // The bonus card, where a moon doesn't need it and it scores on top of one.
  const loose = options.moon_needs_bonus ? undefined : bonus;
  const handTotal = sum(Object.values(worth)),
    penalties = handTotal - (worth[bonus] || 0);
  const moonWorth = options.moon_points || penalties;
  const ways = options.partners ? [] : tables.settlements[options.moon];
  const dropTo = { halves: Math.floor(target / 2), zero: 0 }[options.on_target];

  const namedHearts = (cards, seat) =>
    Object.keys(cards).filter((card) => isHeart(card) && cards[card] === seat).length;

  function shooter({ hearts, cards = {} }) {
    const seat = hearts.indexOf(tables.hearts);
    const hasAll = named.every((card) => card === loose || cards[card] === seat);
    return ways.length && seat >= 0 && hasAll ? seat : null;
  }

  // Every legal way for this seat to shoot the moon, the plainest first.
  function moons(seat) {
    const hearts = seats.map((each) => (each === seat ? tables.hearts : 0));
    const cards = Object.fromEntries(named.map((card) => [card, seat]));
    const others = loose ? seats.filter((each) => each !== seat) : [];
    return ways.flatMap((way) => {
      const hand = { hearts, cards, ...(ways.length > 1 && { moon: way }) };
      const shared = others.map((other) => ({ ...hand, cards: { ...cards, [loose]: other } }));
      return [hand, ...shared, ...(options.sun ? [{ ...hand, sun: true }] : [])];
    });
  }

  function faultInCards({ hearts, cards = {} }) {
    const fault = (kind, figures) => because("hearts.points", kind, figures);
    if (hearts.length !== players) return fault("seat_count", { players, count: hearts.length });
    if (Math.min(...hearts) < 0) return fault("negative_hearts");
    if (Object.keys(cards).some((card) => !named.includes(card))) return fault("card_not_named");
    if (Object.values(cards).some((seat) => !(seat in seats))) return fault("card_at_empty_seat");
    const count = sum(hearts),
      off = Math.abs(count - tables.hearts);
    if (count !== tables.hearts)
      return fault(count < tables.hearts ? "hearts_missing" : "hearts_over", { count, off });
    const card = named.find((each) => !(each in cards));
    if (card) return fault("card_missing", { card });
    const seat = seats.find((each) => hearts[each] < namedHearts(cards, each));
    if (seat === undefined) return null;
    return fault("too_few_hearts", { seat, count: hearts[seat], named: namedHearts(cards, seat) });
  }

  function faultInMoon(hand) {
    const fault = (kind) => because("hearts.moon", kind);
    const seat = shooter(hand),
      chooses = seat !== null && ways.length > 1;
    if (chooses && !hand.moon) return fault("moon_choice_needed");
    if (hand.moon && !chooses) return fault(seat === null ? "no_moon" : "moon_choice_not_offered");
    if (!hand.sun) return null;
    if (!options.sun) return fault("sun_not_played");
    if (seat === null) return fault("no_moon");
    return bonus && hand.cards[bonus] !== seat ? fault("sun_without_bonus") : null;
  }

  function score(hand, totals) {
    const shot = shooter(hand);
    if (shot !== null) return scoreMoon(hand, shot, totals);
    const taken = [...hand.hearts];
    for (const card of named) taken[hand.cards[card]] += worth[card] - isHeart(card);
    const points = sides.map((side) => sum(side.map((seat) => taken[seat])));
    const seat = taken.indexOf(penalties);
    if (seat < 0 || !bonus || !ways.length) return { points };
    return { points, remarks: [because("hearts.diamond", "moon_spoilt", { seat, card: bonus })] };
  }

  function scoreMoon(hand, seat, totals) {
    const sun = Boolean(hand.sun),
      points = moonWorth * (sun ? 2 : 1);
    const extra = seats.map((each) => (loose && hand.cards[loose] === each ? worth[loose] : 0));
    const added = extra.map((own, each) => (each === seat ? own : own + points));
    const subtracted = extra.map((own, each) => (each === seat ? own - points : own));
    let way = hand.moon || options.moon;
    if (way === "rescue") {
      const after = addUp(totals, added).points;
      if (Math.max(...after) < target || after[seat] === Math.min(...after)) way = "add";
    }
    const remark = because("hearts.moon", `moon_${way}`, { seat, points, sun });
    return { points: way === "add" ? added : subtracted, remarks: [remark] };
  }

  // A side that the hand moves to exactly the target may drop from it.
  function addUp(totals, scores) {
    const points = plus(totals, scores),
      remarks = [];
    points.forEach((total, side) => {
      if (dropTo === undefined || !scores[side] || total !== target) return;
      points[side] = dropTo;
      remarks.push(because("hearts.end", "drop", { side, target, to: dropTo }));
    });
    return { points, remarks };
  }

  function outcome(totals, hands) {
    const most = Math.max(...totals),
      total = Math.min(...totals);
    if (most < target && !(options.max_hands && hands >= options.max_hands)) return null;
    const winners = sidesWith(totals, (each) => each === total);
    if (winners.length > 1 && options.tie === "play_on")
      return { winners: [], reason: because("hearts.winner", "tie_played_off", { total }) };
    const reason =
      most >= target
        ? because("hearts.end", "target_reached", { side: totals.indexOf(most), target })
        : because("hearts.end", "hands_played", { count: hands });
    return { winners, reason };
  }

  function passing(hands) {
    const rotation = tables.rotations[players];
    return options.passing === "rotate" ? rotation[hands % rotation.length] : options.passing;
  }

  const faultIn = (hand) => faultInCards(hand) || faultInMoon(hand);
  return {
    ...{ players, sides, lowestWins: true, target, faultIn, score, addUp, outcome, passing },
    ...{ hearts: tables.hearts, named, bonus, loose, ways, worth, penalties, handTotal, moonWorth },
    ...{ faultInCards, namedHearts, shooter, moons },
  };
}
