# Whole questions that list rows or look something up.
list:
  - <sole>?
  - <sole>?
  - <things>
  - <things>
  - <things>
  - <things>
  - '{all|list of|any} <things>'
  - $show <things>
  - $show {all|the|all the} <things>.
  - which <rest> <predicate>?
  - which <rest> <predicate>?
  - '{which|what} <rest> <predicate>?'
  - '{what|which} are the <things>?'
  - <people>who are {the|our} <things>?
  - <named>{names of|name the|what are the names of the} <things>
details:
  [
    '{all|full} details {of|for|on} <things>',
    '$show {everything about|all columns for|all information on|the full records of} <things>.',
  ]
list-with:
  - <things> {with|and|along with} their <attributes>
  - $show {all|the|} <things> {with|and} their <attributes>.
  - <named>{name|names} and <attributes> of <things>
  - $show each <thing> {with|and} {its|their|the} <attributes>.
  - <things>, {with|including|showing} <attributes>
list-attributes:
  [
    '<attributes> of <things>',
    '<attributes> {of|for} {all|the} <things>',
    '$show the <attributes> of {the|all|} <things>.',
    'what are the <attributes> of <things>?',
  ]
distinct-values:
  - '{distinct|unique|different} <values> <scope>'
  - '{list|show} {the|all} {distinct|unique|different} <values> <scope>.'
  - <unfiltered>{list|list all|list of|all|show all} <values>
  - <unfiltered>{what|which} <values> {are there|do we have|exist|appear in the data}?
  - '{which|what} <values> {have|had} <things>?'
  - which <values> <past> <things>?
lookup:
  - <attribute> of <row>
  - <attribute> {of|for} <row>
  - <row>'s <attribute>
  - <row> <attribute>
  - $what the <attribute> of <row>?
  - $what the <attribute> {of|for} <row>?
  - $what <row>'s <attribute>?
  - '{show|give me|get|find|look up|tell me} the <attribute> {of|for} <row>.'
lookup-worded:
  - <who>who {is|was} the <attribute> {of|for|on} <row>?
  - <who>who is <row>'s <attribute>?
  - <who>who <past> <row>?
  - which <attribute> <past> <row>?
  - '{what|which} <member> is <row> {in|in|on|under|}?'
  - '{what|which} <member> does <row> {belong to|have}?'
  - '{what|which} <place> is <row> {from|in|based in|located in}?'
  - '{what|which} <place> is <row> {from|in}?'
  - when was <row> <verb>?
  - '{when|on what date} was <row> <verb>?'
  - when did <row> <did>?
  - how many <counted> {does|did} <row> have?
  - how <adjective> {is|was} <row>?
lookup-details:
  [
    '{details|all details|full details|info} {of|for|on} <row>',
    '{show|tell me} everything about <row>.',
    'show the full record {of|for} <row>.',
  ]
hierarchy above:
  - <who>who is the <role> of <row>?
  - <who>who is <row>'s <role>?
  - <role> of <row>
  - <row>'s <role>
  - '{$what|name|show} the <role> of <row>?'
  - <boss>who does <row> {report to|work for|work under|answer to}?
  - <boss>who does <row> report to?
  - <boss>who {manages|supervises} <row>?
hierarchy below:
  - <boss>who reports {|directly} to <row>?
  - <boss>who {reports to|works under|works for|is managed by} <row>?
  - <boss>who does <row> {manage|supervise}?
  - <boss>{direct reports of <row>|<row>'s direct reports|<row>'s team}
  - <boss><nouns> {reporting to|who report to|managed by|supervised by} <row>
  - <boss>which <nouns> {report to|work under} <row>?
  - <nouns> {under|whose <role> is} <row>
  - which <nouns> have <row> as {their|} <role>?
hierarchy count:
  - <boss>how many {<nouns>|people} {report to|work under|work for} <row>?
  - <boss>how many {<nouns>|people} does <row> {manage|supervise}?
  - <boss>how many direct reports does <row> have?
  - $number-of <nouns> under <row>
  - how many <nouns> have <row> as {their|} <role>?
hierarchy pairs:
  [
    '<nouns> {and|with} their <role>',
    '$show each <noun> {and|with} their <role>.',
    '<boss>who reports to whom?',
  ]
list-owned:
  - <owner>'s <things>
  - $show {|all} <owner>'s <things>.
  - '{which|what} <head> does <owner> have <tail>?'
  - '{which|what} <head> did <owner> <base> <tail>?'
  - '{which|what} <head> did <owner> <base> <tail>?'
  - <head> {|that} <owner> <past> <tail>
list-done-by:
  [
    '{which|what} <head> has <owner> <past> <tail>?',
    '<head> {|that} <owner> <past> <tail>',
    '$show the <head> <owner> <past> <tail>.',
  ]
