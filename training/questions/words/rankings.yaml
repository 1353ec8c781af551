# Whole questions that rank. <est> is a superlative such as "longest", and <best> one such as "best-selling".
top-row-one:
  - <est> <thing>
  - <est> <thing>
  - the <est> <thing>
  - $what {the|our} <est> <thing>?
  - which <thing> is {the|} <est>?
  - which is the <est> <thing>?
  - <people>who is {the|our} <est> <thing>?
  - <people>who is the <est> <thing>?
  - $show the <est> <thing>.
  - <thing> with the <highest> <column>
  - <one> with {the|} <highest> <column> <tail>
  - which <thing> {has|had} the <highest> <column>?
  - which <one> {has|had} the <highest> <column> <tail>?
  - <people>who has the <highest> <column> <loose>?
  - $show the <thing> with the <highest> <column>.
  - <top> <thing> by <column>
  - <thing> with the <most> <counted>
  - which <thing> {has|had|got} the <most> <counted>?
  - which <thing> was <verb> <last>?
  - <thing> with the <latest> <dateColumn>
top-row-many:
  - <n> <est> <things>
  - <n> <est> <things>
  - the <n> <est> <things>
  - top <n> <est> <things>
  - '{what|which} are the <n> <est> <things>?'
  - <people>who are {the|our} <n> <est> <things>?
  - $show the <n> <est> <things>.
  - <top> <n> <things> by <column>
  - <top> <n> <head> by <column> <tail>
  - <n> <things> with the <highest> <column>
  - which <n> <things> {have|had} the <highest> <column>?
  - $show the <top> <n> <things> by <column>.
  - '{what|which} are the <top> <n> <things> {by|in terms of|based on} <column>?'
  - <n> <things> with the <most> <counted>
  - <last> <n> <things> <verb>
  - <n> <things> with the <latest> <dateColumn>
top-attribute-one:
  - <attribute> of the <est> <thing>
  - $what the <attribute> of the <est> <thing>?
  - <attribute> of the <thing> with the <highest> <column>
  - $what the <attribute> of the <thing> with the <highest> <column>?
top-attribute-many:
  - <n> <est> <things> {with|and} their <attribute>
  - $show the <n> <est> <things> {with|and|along with} their <attribute>.
  - <top> <n> <things> by <column>{,|} with {their|} <attribute>
top-count-one:
  - <popular><high>most popular <group> <loose>
  - <group> with {the|the|} <most> <things>
  - <group> with the <most> <things>
  - which <group> {has|has|had} the <most> <things>?
  - which <group> {has|had} {the|} <most> <things>?
  - what <group> has the <most> <things>?
  - which <group> {has|had} the <highest> number of <things>?
  - which <group> <past> the <most> <things>?
  - which <group> <past> the <most> <things>?
  - <group> that <past> the <most> <things>
  - <who>who <past> the <most> <things>?
  - <who><unfiltered>{which <group>|who} <past> the <most> <nouns>?
  - <top> <group> by {number of <things>|<one> count <tail>}
  - $show the <group> with the <most> <things>.
  - <category><high>most {common|frequent|popular} <group> {of|for|among} <things>
  - <category><high>$what the most {common|frequent} {<one> <group> <tail>|<group> among <things>}?
  - <category><high><unfiltered>most {common|frequent} <group>
  - <category><low>{least common|rarest|least frequent} <group> {of|for|among} <things>
  - <time><high>busiest <group> {for|by} <things>
  - <time>in which <group> {were there|did we have} the <most> <things>?
top-count-many:
  - <popular><high>{|top} <n> most popular <groups> <loose>
  - <top> <n> <groups> by {number of|count of} <things>
  - <top> <n> <groups> by <one> count <tail>
  - <top> <n> <groups> by <things>
  - '{|the|top} <n> <groups> with the <most> <things>'
  - which <n> <groups> {have|had} the <most> <things>?
  - which <n> <groups> <past> the <most> <things>?
  - '{what are|which are|$show} the <top> <n> <groups> by number of <things>?'
  - <category><high>{|top} <n> most {common|frequent} <groups> {of|for|among} <things>
  - <category><high><unfiltered>{|the|top} <n> most common <groups>
top-measure-one:
  - <evident>{who is our|our|} {best|biggest|top} <group> <loose>
  - <group> with {the|the|} <highest> <measure> <scope>
  - which <group> {has|had} the <highest> <measure> <scope>?
  - which <group> {has|had} the <highest> <measure> <scope>?
  - which <group> {has|had|generated|brought in|accounts for} the <least> <amount> <scope>?
  - <group> with the <least> <amount> <scope>
  - which <group> {has|had|got} the <most> <units> <scope>?
  - <top> <group> by <measure> <scope>
  - <high>{best|biggest|leading|largest} <group> by <amount> <scope>
  - which <group> <spent> the <least> <loose>?
  - which <group> {|has} <spent> the <least> <loose>?
  - <group> that <spent> the <least> <loose>
  - <who>who <spent> the <least> <loose>?
  - <who>who is {the|our} <top> <group> by <measure> <scope>?
  - <best> <group> <loose>
  - <best> <group> <loose>
  - '{what|which} is {the|our} <best> <group> <loose>?'
  - which <group> has the <est> <things> on average?
  - $show the <group> with the <highest> <measure> <scope>.
top-measure-many:
  - <evident>{top <n>|<n> best|our <n> biggest} <groups> <loose>
  - <top> <n> <groups> by <measure> <scope>
  - <top> <n> <groups> by <measure> <scope>
  - <top> <n> <groups> by <amount> <scope>
  - <top> <n> <groups> <loose> by <measure>
  - '{|the} <n> <groups> with the <highest> <measure> <scope>'
  - which <n> <groups> {have|had} the <highest> <measure> <scope>?
  - which <n> <groups> {have|had|generated|brought in} the <least> <amount> <scope>?
  - which <n> <groups> <spent> the <least> <loose>?
  - <top> <n> <groups> by {total|amount|total amount} <spent> <loose>
  - <top> <n> <groups> by total <spent> <loose>
  - '{|top} <n> <best> <groups> <loose>'
  - '{|top|the} <n> <best> <groups> <loose>'
  - <high><n> {biggest|largest|best} <groups> by <amount> <scope>
  - $show {the|our} <top> <n> <groups> by <measure> <scope>.
  - '{what|which} are {the|our} <top> <n> <groups> {by|in terms of|ranked by} <measure> <scope>?'
within-each:
  [
    'in each <per>',
    'in each <per>',
    'per <per>',
    'per <per>',
    'for each <per>',
    'for each <per>',
    '{within|of|from} each <per>',
    '{in|for} every <per>',
  ]
per-row-one:
  - '{|the} <est> <thing> $within-each'
  - $what the <est> <thing> $within-each?
  - for each <per>, the <est> <thing>
  - each <per>'s <est> <thing>
  - <thing> with the <highest> <column> $within-each
  - which <thing> has the <highest> <column> $within-each?
  - <top> <thing> by <column> $within-each
per-row-many:
  - '{|the|top} <n> <est> <things> $within-each'
  - $show the <n> <est> <things> $within-each.
  - for each <per>, the <n> <est> <things>
  - <top> <n> <things> by <column> $within-each
  - <top> <n> <things> $within-each by <column>
  - the <n> <things> with the <highest> <column> $within-each
per-count-one:
  [
    '<group> with the <most> <things> $within-each',
    'which <group> has the <most> <things> $within-each?',
    'for each <per>, the <group> with the <most> <things>',
    '<top> <group> $within-each by number of <things>',
  ]
per-count-many:
  [
    '<top> <n> <groups> by number of <things> $within-each',
    '<top> <n> <groups> $within-each by <one> count',
    'the <n> <groups> with the <most> <things> $within-each',
  ]
per-measure-one:
  [
    '<top> <group> by <measure> $within-each',
    '<group> with the <highest> <measure> $within-each',
    '<best> <group> $within-each',
    '<best> <group> $within-each',
    'for each <per>, which <group> had the <highest> <measure>?',
  ]
per-measure-many:
  [
    '<top> <n> <groups> by <measure> $within-each',
    '<top> <n> <groups> $within-each by <measure>',
    '<n> <best> <groups> $within-each',
    'for each <per>, $show the <top> <n> <groups> by <measure>.',
  ]
descending:
  [descending, desc, in descending order, 'from {high to low|highest to lowest}', '{highest|largest} first']
ascending:
  [
    ascending,
    asc,
    in ascending order,
    'from {low to high|lowest to highest}',
    '{lowest|smallest} first',
    '',
    '',
  ]
sorted:
  - <things> {sorted|ordered} by <key> <direction>
  - '{sort|order|list} <things> by <key> <direction>.'
  - $show <things> {sorted|ordered} by <key> <direction>.
  - <things>, <est> first
  - $show {all|} <things>, <est> first.
alphabetical:
  [
    '<plain><things> {in alphabetical order|alphabetically|a to z}',
    '<plain>list <things> alphabetically.',
    '<things> {sorted|ordered} by <column>',
  ]
ranked:
  [
    '<high>rank {the|} <groups> by <key> <loose>',
    '<high><groups> ranked by <key> <loose>',
    '<groups> {sorted|ordered} by <key> <loose> <direction>',
    '{sort|order} <groups> by <key> <loose> <direction>.',
  ]
