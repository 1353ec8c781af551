# Average counts, runners-up and the time between two dates.
average-count:
  - '{average|avg|mean} {number|count} of <things> per <group>'
  - '{average|avg} <things> per <group>'
  - $what the {average|mean} number of <things> {per|for a|in a} <group>?
  - <owner>how many <things> does {a|the average|each|a typical} <group> have on average?
  - on average{,|} how many <things> {are there|do we have|} per <group>?
  - <things> per <group> on average
nth:
  - '{second|second|second|2nd|third|3rd|fourth|5th}'
nth-row:
  - '{the|} <nth> <est> <thing>'
  - $what the <nth> <est> <thing>?
  - which <thing> is the <nth> <est>?
  - '{the|} <thing> with the <nth> <highest> <column>'
  - which <thing> has the <nth> <highest> <column>?
nth-count:
  - <group> with the <nth> <most> <things>
  - which <group> {has|had} the <nth> <most> <things>?
nth-measure:
  - <group> with the <nth> <highest> <measure> <scope>
  - which <group> {has|had} the <nth> <highest> <measure> <scope>?
duration avg:
  - '{average|average|avg|mean}'
duration max:
  - '{longest|maximum|max}'
duration min:
  - '{shortest|minimum|min}'
duration:
  - <figure> {days|time|number of days|gap} between <start> and <end> <scope> <by>
  - <figure> {days|time|number of days} from <start> to <end> <scope> <by>
  - $what the <figure> {time|number of days|delay} between {the|} <start> and {the|} <end> <scope> <by>?
  - $what the <figure> {time|number of days} from <start> {to|until} <end> <scope> <by>?
duration-test:
  - how many <things> {took|had|have} <test> days {from <start> to|between <start> and} <end>?
  - number of <things> with <test> days between <start> and <end>
count-date-order:
  - how many <things> {were|} <verb> <after> {the|their} <start>?
  - number of <things> <verb> <after> {the|their} <start>
  - how many <things> have {a|their} <end> <after> {the|their} <start>?
list-date-order:
  - <things> <verb> <after> {the|their} <start>
  - which <things> were <verb> <after> {the|their} <start>?
  - <things> {whose|where the} <end> is <after> the <start>
