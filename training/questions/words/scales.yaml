# Adjectives for a number: more, most, less, least, and the word after "how".
long: [longer, longest, shorter, shortest, long]
price:
  [
    more expensive|pricier,
    most expensive|most expensive|priciest|costliest,
    cheaper|less expensive,
    cheapest|cheapest|least expensive,
    expensive,
  ]
big: [bigger|larger, biggest|largest, smaller, smallest, big|large]
amount: [bigger|larger, biggest|largest, smaller, smallest, much]
heavy: [heavier, heaviest, lighter, lightest, heavy]
tall: [taller, tallest, shorter, shortest, tall]
fast: [faster, fastest, slower, slowest, fast]
slow: [slower|longer, slowest|longest, faster|quicker, fastest|quickest|shortest, '']
far: [longer, longest|farthest, shorter, shortest, far]
age: [older, oldest, younger, youngest, old]
birth: ['', youngest, '', oldest, '']
rated:
  [
    rated higher|rated better,
    best rated|highest rated|top rated|top-rated,
    rated lower|rated worse,
    worst rated|lowest rated,
    '',
  ]
score:
  [scoring higher, highest scoring|best scoring|top scoring, scoring lower, lowest scoring|worst scoring, '']
paid:
  [
    paid more|earning more,
    highest paid|best paid|top earning|highest-paid,
    paid less|earning less,
    lowest paid|worst paid,
    '',
  ]
hot: [hotter|warmer, hottest|warmest, colder|cooler, coldest|coolest, hot|warm]
wet: [wetter, wettest|rainiest, drier, driest, '']
deep: [deeper, deepest, shallower, shallowest, deep]
strong: [stronger|more powerful, strongest|most powerful, weaker, weakest|least powerful, powerful]
popular: [more popular, most popular, less popular, least popular, '']
profit: [more profitable, most profitable, less profitable, least profitable, '']
valuable: [worth more, most valuable, worth less, least valuable, '']
populous: [bigger|larger, most populous|biggest|largest, smaller, least populous|smallest, '']
skilled: [more experienced, most experienced, less experienced, least experienced, experienced]
late: [delayed more, most delayed, delayed less, least delayed, late]
