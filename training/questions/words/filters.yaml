# Words that follow a noun and state one condition. A "loose" one may follow a measure instead.
is:
  - <says>
  - <says>
  - <says>
  - <says>
  - in <place>
  - in <place>
  - from <place>
  - that are <state>
  - that are <state>
  - '{marked|marked as} <state>'
  - '{in|for|of|under} <kind>'
  - with <column> <value>
  - in the <sort> <column>
  - '{where|whose} <column> is <value>'
  - '{with <column> = <value>|for <column> <value>|with a <column> of <value>}'
is-loose:
  [
    'in <place>',
    'in <place>',
    'from <place>',
    'for <bare>',
    'for <bare>',
    '{in|from} <kind>',
    'for <column> <value>',
    '{for|in} the <sort> <column>',
    'where <column> is <value>',
  ]
is-not:
  - not <says>
  - not <says>
  - not {in|from} <place>
  - outside {|of} <place>
  - that are not <state>
  - that are not <state>
  - that aren't <state>
  - that are not <kind>
  - '{excluding|except|other than} <bare>'
  - "{where|whose} <column> {is not|isn't} <value>"
  - with a <column> other than <value>
is-not-loose:
  [
    'excluding <bare>',
    'excluding <bare>',
    '{except|except for|other than|not counting} <bare>',
    'outside <place>',
    'where <column> is not <value>',
  ]
belongs:
  [
    'for <value>',
    'for <value>',
    'from <value>',
    'of <value>',
    'in <listed>',
    'in <listed>',
    'for <noun> <value>',
    '{in|for} the <listed> <noun>',
  ]
role-is: ['<says>', '<says>', '<says>', 'with <role> <value>', '{whose|where the} <role> is <value>']

above:
  [
    'over <n>',
    'over <n>',
    'more than <n>',
    'more than <n>',
    '<amount>above <n>',
    '<amount>above <n>',
    '<amount>{greater|higher} than <n>',
    '> <n>',
    '<amount>{exceeding|in excess of} <n>',
  ]
below:
  [
    'under <n>',
    'under <n>',
    'less than <n>',
    '<count>fewer than <n>',
    '<amount>below <n>',
    '<amount>below <n>',
    '<amount>lower than <n>',
    '< <n>',
  ]
at-least:
  [
    'at least <n>',
    'at least <n>',
    'at least <n>',
    '<n> or more',
    '>= <n>',
    '<amount><n> {or higher|and up|or above}',
    'no less than <n>',
  ]
at-most: ['at most <n>', 'at most <n>', '<n> or less', 'no more than <n>', 'up to <n>', '<= <n>']
exactly: ['exactly <n>', '<n>', '<n>', '<amount>equal to <n>']
between:
  ['between <low> and <high>', 'between <low> and <high>', 'between <low> and <high>', 'from <low> to <high>']
compares:
  - with <column> <test>
  - with a <single> <test>
  - '{where|whose} <column> is <test>'
  - with <test> <counted>
  - with <test> <counted>
  - with <test> <counted>
  - with <test> <counted>
  - <unitTest>
  - <unitTest>
  - <says>
  - <says>
  - <says>
  - <comparative> than <n>
  - <comparative> than <n>
  - <comparative> than <n>
compares-loose: ['where <column> is <test>', 'with <column> <test>', 'when <column> is <test>']

date >: ['after <period>', 'after <period>', 'after <period>', 'later than <period>']
date <: ['before <period>', 'before <period>', 'before <period>', '{prior to|earlier than} <period>']
date >=:
  ['since <period>', 'since <period>', 'since <period>', 'from <period> {on|onwards}', 'on or after <period>']
date <=: ['{up to|through|until} <period>', 'on or before <period>']
dated:
  [
    '<verb> <when>',
    '<verb> <when>',
    '<verb> <when>',
    '<implied>',
    '<implied>',
    '<implied>',
    '<implied>',
    '{<verb> <when>|with <column> <when>}',
    '{<implied>|with <column> <when>}',
  ]
dated-by-name: ['with {a <column>|<column>} <when>', '{where|whose} <column> is <when>']

empty:
  - with no <column>
  - with no <column>
  - without {a <column>|<column>}
  - without a <column>
  - '{missing a|with missing|with a blank|with an empty} <column>'
  - '{where|whose} <column> is {null|missing|empty|blank|not set|unknown}'
  - with no <column> {on file|recorded|listed}
  - '{not yet|never|not} <verb>'
  - that {have not|haven't} been <verb> {|yet}
present:
  [
    'with a <column>',
    'with a <column> {on file|recorded|listed}',
    'where <column> is {not null|not empty|filled in|known}',
    'that have been <verb>',
  ]
contains:
  - '{whose|where the|where} <column> {contains|contains|includes|mentions} <value>'
  - with <value> in {the|their} <column>
  - with {a <column>|<column>} {containing|like|that includes} <value>
  - <named>{containing|matching|mentioning} <value>
not-contains:
  [
    "{whose|where} <column> {does not|doesn't} {contain|include} <value>",
    'without <value> in {the|their} <column>',
  ]
starts:
  [
    '{whose|where} <column> {starts|begins} with <value>',
    'with {a <column>|<column>} {starting|beginning} with <value>',
    '<named>{starting|beginning} with <value>',
  ]
ends:
  [
    '{whose|where} <column> ends {with|in} <value>',
    'with {a <column>|<column>} ending {with|in} <value>',
    '<named>ending {with|in} <value>',
  ]

lacks-child:
  - with no <children>
  - with no <children>
  - without {any <children>|<children>|a <child>}
  - '{with zero <children>|that have no <children>|that never had a <child>|that do not have any <children>}'
  - that {never|have never|have not|haven't} <past> {a <child>|any <children>}
  - that {never <past>|did not <base>|didn't <base>} {a <child>|any <children>}
  - never <done>
  - that {were never|have never been|have not been|haven't been} <done>
  - that {were never|have never been} <done>
has-child:
  [
    'with at least one <child>',
    'with {any|one or more} <children>',
    'that have {any <children>|at least one <child>}',
    'that {have|} <past> at least one <child>',
    '<done> at least once',
    'that {have ever been|were ever} <done>',
  ]
plain-child:
  [
    'with <children>',
    'with a <child>',
    'that {have|had} <children>',
    'that <past> {a <child>|<children>}',
    'that <past> {a <child>|<children>}',
  ]
against-average:
  - with <column> <above> {the average|average|the mean}
  - with <above>{-| }average <column>
  - '{whose|where} <column> is {<above> {the|} average|<higher> than {the|} average}'
  - <above> the average <column>
  - with <higher> than average <column>
  - <comparative> than {average|the average}
  - <comparative> than {average|the average}
columns >:
  [
    '{where|whose} <column> {exceeds|is greater than|is higher than|is above|is more than|>} {the|} <other>',
    'with <column> {above|over|higher than|greater than} {their|the|} <other>',
  ]
columns <:
  [
    '{where|whose} <column> {is less than|is lower than|is below|is under|<} {the|} <other>',
    'with <column> {below|under|lower than|less than} {their|the|} <other>',
  ]
columns =:
  [
    '{where|whose} <column> {equals|is the same as|matches} {the|} <other>',
    'with the same <column> and <other>',
  ]
columns <>:
  [
    '{where|whose} <column> {differs from|is different from|does not match} {the|} <other>',
    'with different <column> and <other>',
  ]
dates >:
  [
    '<verb> {after|later than} {the|their} <other>',
    '<verb> after {the|their} <other>',
    '{where|whose} <column> is {after|later than} {the|} <other>',
  ]
dates <:
  [
    '<verb> {before|earlier than|ahead of} {the|their} <other>',
    '{where|whose} <column> is {before|earlier than} {the|} <other>',
  ]
dated-predicate: ['{were|happened} <when>']
named: ['{named|called} <value>', 'with {|the} <column> <value>', 'whose <column> is <value>']
