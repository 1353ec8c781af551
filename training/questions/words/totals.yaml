# Whole questions that count or aggregate. One that ends in "?" or "." is a sentence; the rest are fragments.
count:
  - how many {different|distinct|unique} <rest> <predicate>?
  - how many <things>
  - how many <things>
  - $number-of <things>
  - $number-of <things>
  - count {|of|the} <things>
  - <one> count <tail>
  - how many <rest> <predicate>?
  - how many <rest> <predicate>?
  - how many <rest> <predicate>?
  - how many <rest> <predicate>?
  - how many <head> {are there|do we have|were there|did we have} <tail>?
  - how many <things> {are there|do we have|exist}?
  - <unfiltered>how many <things> {in total|altogether|are in the data|are there in total}?
  - '{$what|$tell} the $number-of <things>?'
  - '{count the|count all|tell me how many} <things>.'
count-events:
  [
    'how many <events> <when>',
    '$number-of <events> <when>',
    'how many <events> {were there|did we have|did we get|happened} <when>?',
  ]
count-owned:
  - how many <head> does <owner> have <tail>?
  - how many <head> {does|did} <owner> have <tail>?
  - how many <head> did <owner> <base> <tail>?
  - how many <head> did <owner> <base> <tail>?
  - how many <head> has <owner> <past> <tail>?
  - $number-of <head> <owner> <past> <tail>
  - how many times {was <owner>|has <owner> been} <done> <loose>?
  - <owner>{'s|} <one> count <tail>
  - how many <head> {are there for|belong to|do we have for} <owner> <tail>?
sum-owned:
  - how many <owner> {were|have been} <done> <loose>?
  - how many units of <owner> were <done> <loose>?
  - <sold>how many {|units of} <owner> did we sell <loose>?
  - '{units|quantity} of <owner> <done> <loose>'
  - <earnings>how much did we {make|earn} {from|on} <owner> <loose>?
  - how much did <owner> <spend> {|in total} <loose>?
  - how much did <owner> <spend> <loose>?
  - how much has <owner> <spent> {|in total|so far} <loose>?
  - total <spent> by <owner> <loose>
  - how much <much> {did|does} <owner> {have|account for} <loose>?
  - how many <units> {did|does} <owner> {have|get} <loose>?
  - <owner>{'s|} <measure> <loose>
  - $what <owner>'s <measure> <loose>?
count-distinct:
  - how many {different|distinct|unique} <values> <scope>
  - $number-of {distinct|unique|different} <values> <scope>
  - '{count|count of} {distinct|unique} <values> <scope>'
  - '{distinct|unique} <values> count <scope>'
  - <unfiltered>how many {different|distinct|unique} <values> {are there|do we have|appear}?
  - how many {different|distinct|unique|} <values> {have|had|appear in|are there among} <things>?
  - <entity>how many <values> {|are there|do we have} <loose>?
  - <entity>$number-of <values> <loose>
  - <unfiltered>how many <values> {are there|are in the data|are represented}?
aggregate:
  - <earnings>how much {|money} did we {make|earn|take|bring in} <loose>?
  - <measure> <scope>
  - <measure> <scope>
  - <measure> <scope>
  - <measure> <scope>
  - <measure> <scope>
  - <measure> {of|for} <things>
  - $what {the|the|our} <measure> <scope>?
  - $what the <measure> <scope>?
  - $what the <measure> {of|for} <things>?
  - $tell the <measure> <scope>.
  - how much <much> {did we have|was there|in total|do we have} <scope>?
  - how many <units> {in total|were there|did we have|} <scope>?
  - how many <units> <scope>
  - <unfiltered><amount> {in total|overall|altogether|to date|all time}
extreme-date:
  - <implied>date of the <latest> <thing>
  - <implied>when was the <latest> <thing>?
  - <implied>when was {our|the} <latest> <thing>?
  - <implied><latest> <one> date <tail>
  - <implied>$what the date of the <latest> <thing>?
  - <latest> <column> <scope>
  - $what the <latest> <column> <scope>?
  - when was the <latest> <thing> <verb>?
formula -:
  [
    '<column> minus <other>',
    '<column> minus <other>',
    'difference between <column> and <other>',
    '<column> - <other>',
    'gap between <column> and <other>',
    '<column> less <other>',
  ]
formula +: ['<column> plus <other>', '<column> + <other>']
formula *: ['<column> times <other>', '<column> * <other>', '<column> multiplied by <other>']
formula /:
  [
    '<column> divided by <other>',
    'ratio of <column> to <other>',
    '<column> to <other> ratio',
    '<column> / <other>',
    '<column> per <unit>',
    '<column> per <unit>',
    '<column> per <unit>',
  ]
formula-each:
  ['<formula> for $each <thing>', '$show <things> with their <formula>.', 'for each <thing>, the <formula>']
formula-rank:
  [
    '<thing> with the {highest|largest|biggest} <formula>',
    'which <thing> has the {highest|largest|biggest} <formula>?',
  ]

count-by:
  - <things> {by|per} <group>
  - <things> {by|per} <group>
  - <head> $by <group> <tail>
  - <nouns> {by|per} <group> <loose>
  - $number-of <things> $by <group>
  - $number-of <head> $by <group> <tail>
  - <one> {count|counts} $by <group> <tail>
  - count {|of} <things> $by <group>
  - how many <things> {per|by|in each|for each} <group>
  - how many <head> {are there|were there|do we have} {per|in each|for each} <group> <tail>?
  - how many <things> does each <group> have?
  - how many <head> did each <group> <base> <tail>?
  - how many <rest> <predicate> {per|in each|for each} <group>?
  - '{breakdown|distribution|split} of <things> by <group>'
  - <group> {breakdown|distribution} {of|for} <things>
  - for each <group>, {how many|the number of|count the} <things>
  - $tell the $number-of <things> $by <group>.
  - '{break down|group|count} <things> by <group>.'
  - <groups> {and their|with their|with} {number of <things>|<one> count <tail>}
count-periodic:
  - <periodic> <things>
  - <periodic> <one> {count|counts|volume} <tail>
  - <periodic> $number-of <things>
  - $number-of <head> {each|every} <group> <tail>
  - <periodic> trend {of|in} <things>
  - <trend><head> over time <tail>
  - <trend>{<one> trend <tail>|trend of <things>|<head> month by month <tail>}
  - how many <head> {did we have|were there} each <group> <tail>?
measure-by:
  - <earnings>how much {|money} did we {make|earn} {per|from each} <group> <loose>?
  - <measure> {by|per} <group> <scope>
  - <measure> {by|per} <group> <scope>
  - <measure> by <group> <loose>
  - <measure> $by <group> <scope>
  - <measure> <scope> $by <group>
  - <measure> <scope> $by <group>
  - <amount> by <group> <scope>
  - <amount> {by|per} <group> <loose>
  - $what the <measure> $by <group> <scope>?
  - $what the <measure> <scope> {for|of|in} each <group>?
  - $tell {the|} <measure> $by <group> <scope>.
  - for each <group>, {the|show the|what is the|} <measure> <scope>
  - how much did each <group> <spend> <loose>?
  - how much has each <group> <spent> <loose>?
  - how much <much> {per|for each|does each} <group> <scope>
  - how many <units> {per|for each|in each} <group> <scope>?
  - '{break down <measure>|breakdown of <measure>|<measure> breakdown} by <group> <scope>'
  - '{compare <measure> across <groups>|<groups> with their <measure>|each <group> and its <measure>} <scope>'
measure-periodic:
  - <periodic> <measure> <scope>
  - <periodic> <measure> <scope>
  - <periodic> <amount> <scope>
  - <periodic> <amount> {trend|totals} <scope>
  - $show {the|} <periodic> <measure> <scope>.
  - <measure> {each|every} <group> <scope>
  - <measure> <scope> <group> by <group>
  - <trend><measure> {over time|trend} <scope>
  - <trend>{trend of <measure>|plot <measure> over time} <scope>
  - how {did|has} <measure> {change|develop|vary} {by|from <group> to} <group> <scope>?
periodic-by: ['<periodic> <measure> $by <group> <scope>', '$show <periodic> <measure> $by <group> <scope>.']
then-descending:
  [
    ', {highest|largest|biggest|most} first',
    '{,|} {descending|sorted descending|in descending order}',
    ', {sorted|ordered|} {high to low|from highest to lowest}',
  ]
then-ascending:
  [
    ', {lowest|smallest} first',
    '{,|} {ascending|in ascending order}',
    ', {sorted|} {low to high|from lowest to highest}',
  ]
events-by:
  [
    '<events> {by|per} <group>',
    '<periodic> <events>',
    '$number-of <events> $by <group>',
    'how many <events> {per|each} <group>?',
  ]
times-each:
  [
    'how many times {was each <group>|has each <group> been} <done>?',
    'how often {was|is} each <group> <done>?',
    'number of times each <group> was <done>',
    'times <done> per <group>',
  ]
most-done:
  [
    'most {|often|frequently} <done> <group>',
    'which <group> {was|is|gets} <done> {the most|most often}?',
    '$what the most <done> <group>?',
  ]
versus:
  [
    '<measure> {for|in|} <left> {vs|versus|vs.|compared to} <right>',
    'compare {the|} <measure> {for|of|between} <left> and <right>.',
    '<left> {vs|versus} <right> <measure>',
  ]
having-count:
  - <groups> with <test> <things>
  - <groups> with <test> <things>
  - <groups> {that have|having|that had} <test> <things>
  - which <groups> {have|had} <test> <things>?
  - which <groups> {have|had} <test> <things>?
  - which <groups> {|have} <past> <test> <things>?
  - <groups> {that|who} <past> <test> <things>
  - <who>who {has|had} <test> <things>?
  - $show {the|all|} <groups> with <test> <things>.
having-measure:
  - <groups> with <measure> <test> <scope>
  - <groups> with <measure> <test> <scope>
  - <groups> {whose|where} <measure> is <test> <scope>
  - which <groups> {have|had} {a|} <measure> <test> <scope>?
  - <groups> with <test> in <amount> <scope>
  - <groups> with <test> <units> in total <scope>
  - <groups> {that|who} <spent> <test> {|in total} <loose>
  - which <groups> {|have} <spent> <test> {|in total} <loose>?
  - $show <groups> with <measure> <test> <scope>.
share:
  - what $percent of <things> <partIs>?
  - what $percent of <things> <partIs>?
  - what $percent of {all|our|the} <things> <partIs>?
  - $percent of <things> that <partIs>
  - $percent of <things> <partAfter>
  - <unfiltered>$percent of <nouns> <partAfter>
  - $percent of <partBefore> <things>
  - $what the $percent of <things> {<partAfter>|that <partIs>}?
  - <unfiltered><partBefore> <nouns> as a $percent of {all <nouns>|the total}
  - how many <things> <partIs>, {in percent|as a percentage}?
share-of-sum:
  - what $percent of {|total|our} <amount> <loose> {comes from|came from|is from} <nouns> <partAfter>?
  - what $percent of {|total|our} <amount> <loose> {is|was} <partLoose>?
  - $percent of <amount> <loose> from <partBefore> <nouns>
  - <unfiltered>$percent of {|total} <amount> <partLoose>
  - <unfiltered><amount> <partLoose> as a $percent of {the total|total|all <amount>}
share-part-by:
  [
    '$percent of <things> that <partIs> $by <group>',
    '$percent of <partBefore> <things> {by|per} <group>',
    'what $percent of <things> <partIs> {in|for} each <group>?',
    'for each <group>, what $percent of <things> <partIs>?',
  ]
share-by:
  - $percent of <whole> $by <group> <loose>
  - $percent of {|total} <whole> {by|per} <group> <loose>
  - <whole> by <group> <loose> {as a percentage|in percent|as % of total|as a share of the total}
  - what $percent of <whole> <loose> {does each <group> account for|comes from each <group>}?
  - each <group>'s share of <whole> <loose>
  - percentage {breakdown|split} of <whole> by <group> <loose>
extreme-date-of: ['<latest> <noun> date', 'date of {|the} <latest> <noun>']
distinct-by:
  - '{|number of} {unique|distinct|different} <values> {per|by} <group> <scope>'
  - how many {different|distinct|unique} <values> {per|for each} <group> <scope>?
  - <periodic> {unique|distinct} <values> <scope>
  - how many {|different} <values> <past> <things> {per|by} <group>?
how-average:
  - how <adjective> is {the|an} average <thing>?
  - how <adjective> are <things> on average?
  - on average, how <adjective> is a <thing>?
  - how many <counted> does a <thing> have on average?
  - average number of <counted> per <thing>
  - average <counted> per <thing>
how-extreme: ['how <adjective> {is|was} the <est> <thing>?']
count-done-by:
  [
    'how many {|different} <head> has <owner> <past> <tail>?',
    '$number-of <head> {|that} <owner> <past> <tail>',
  ]
count-having-count:
  - how many <things> {have|had} <test> <children> <when>?
  - how many <things> {|have} <past> <test> <children> <when>?
  - how many <things> with <test> <children> <when>
  - $number-of <things> {with|that have} <test> <children> <when>
  - count {|the} <things> with <test> <children> <when>
count-having-measure:
  - how many <things> {|have} <spent> <test> {|in total} <when>?
  - $number-of <things> that <spent> <test> {|in total} <when>
  - how many <things> {have|had} {|a} <measure> <test> <when>?
  - $number-of <things> with <measure> <test> <when>
