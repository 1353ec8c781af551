# Pieces that many phrasings share. phrases.ts gives the notation.
show:
  [
    show,
    show,
    show me,
    list,
    list,
    give me,
    get,
    find,
    display,
    get me,
    pull up,
    'i want',
    'i need',
    'can you show me',
    'please list',
  ]
tell: [show, show me, give me, get, find, calculate, compute, tell me, 'i need', 'can you give me', work out]
what: [what is, what is, "what's", what was]
each: [each, each, every]
by:
  [
    by,
    by,
    by,
    by,
    by,
    per,
    per,
    per,
    for each,
    <container>in each,
    for every,
    broken down by,
    grouped by,
    split by,
  ]
the: [the, '']
number-of: [number of, number of, number of, count of, total number of, '{no. of|num|# of|nr of|number of}']
percent: [percentage, percentage, percent, share, proportion, '%', '{fraction|portion|pct}']
scope:
  [
    'of <things>',
    'of <things>',
    'for <things>',
    'for <things>',
    '{across|among|on|from} <things>',
    '{of|for} {all|the} <things>',
  ]
have-no: [have no, have no, "don't have a", do not have a, lack a]
numbered: ['<thing> <n>', '<thing> <n>', '<thing> <n>', '<thing> #<n>', '<thing> {number|id|no.} <n>']
higher: [higher, greater, more, larger]
lower: [lower, less, smaller]
highest: [highest, highest, highest, largest, biggest, greatest, '{top|max|maximum}']
lowest: [lowest, lowest, lowest, smallest, '{least|min|minimum}']
high count: [most]
low count: [fewest, fewest, least]
high end: [top]
low end: [bottom, bottom, '{worst|lowest}']
latest: [latest, last, most recent, most recent, newest]
earliest: [earliest, first, first]
newest:
  [
    '<implied>latest',
    '<implied>most recent',
    '<implied>newest',
    '<implied>{last|latest|most recent}',
    '{most recently|last} <verb>',
  ]
oldest: ['<implied>earliest', '<implied>first', '<ageless>oldest', '{first|earliest} <verb>']

sum:
  [
    'total <column>',
    'total <column>',
    'total <column>',
    'total <column>',
    'sum of <column>',
    '{overall|combined|summed} <column>',
  ]
avg:
  [
    'average <column>',
    'average <column>',
    'average <column>',
    'average <column>',
    'avg <column>',
    'avg <column>',
    'mean <column>',
    '{typical|average} <column>',
  ]
max:
  [
    'max <column>',
    'maximum <column>',
    'highest <column>',
    'highest <column>',
    '{largest|peak|biggest} <column>',
  ]
min: ['min <column>', 'minimum <column>', 'lowest <column>', 'lowest <column>', 'smallest <column>']
median: ['median <column>']
word sum: [total]
word avg: [average, average, avg, mean]
word max: [max, maximum, highest]
word min: [min, minimum, lowest]
word median: [median]
count-of: ['number of <nouns>', 'number of <nouns>', '<noun> count', 'count of <nouns>']

grain year: [year]
grain quarter: [quarter]
grain month: [month]
grain week: [week]
grain day: [day, day, date]
grain weekday: [weekday, weekday, day of week, day of the week]
grain hour: [hour, hour of day, hour of the day]
periodic year: [yearly, annual]
periodic quarter: [quarterly]
periodic month: [monthly]
periodic week: [weekly]
periodic day: [daily]
periodic hour: [hourly]
named-grain: ['<event> <unit>', '<event> <unit>', '<unit> of <event>', '<unit> <verb>', '<unit> of <column>']

# A period begins at ^.
month: [January, February, March, April, May, June, July, August, September, October, November, December]
short-month: [Jan, Feb, Mar, Apr, Jun, Jul, Aug, Sep, Oct, Nov, Dec]
iso: ['0{1|2|3|4|5|6|7|8|9}-{01|01|05|10|15|20|28}', '1{0|1|2}-{01|12|15|30}']
within:
  - in ^<year>
  - in ^<year>
  - in ^<year>
  - in ^<year>
  - in ^<year>
  - in ^<year>
  - '{during|for|in} ^<year>'
  - in ^$month <year>
  - in ^{$month|$short-month} <year>
  - in ^Q{1|2|3|4} <year>
  - in {^Q1|^Q2|^Q3|^Q4|the ^first quarter of|the ^second quarter of|the ^third quarter of} <year>
  - ^last {year|month|month|quarter|week}
  - ^last {year|month}
  - ^this {year|year|month|quarter|week}
  - '{in|in|over|during} the ^{last|past} {7 days|30 days|90 days|3 months|6 months|12 months|2 years|two weeks}'
  - in ^$month
  - '{on ^<year>-$iso|on ^$month {3|9|14|21} <year>|^yesterday|^today|on ^{Mondays|Fridays|Saturdays|Sundays}}'
within-year: ['in ^<year>']
moment:
  [
    '^<year>',
    '^<year>',
    '^<year>',
    '^$month <year>',
    '^<year>-$iso',
    '^{$month {1|15}, <year>|{1|10|20} $month <year>|Q{2|3} <year>|last {year|month}}',
  ]
moment-year: ['^<year>']
within-year-year: ['in ^<year>']
moment-year-year: ['^<year>']
period-years: ['<year> .. <later>']
period-pair:
  - <year> .. <later>
  - <year>-$iso .. <later>-$iso
  - <year>-0{1|2|3}-01 .. <year>-{06-30|09-30|12-31}
  - '{January|February|March|April} <year> .. {June|August|October|December} {<year>|<later>}'
