# Values for invented rows. `@pool@` is an item of another pool, `#` a digit and `{a|b}` a choice.
first:
  - Aisha, Alberto, Amara, Anders, Anika, Arjun, Beatriz, Bilal, Carmen, Chen, Chloe, Dario, Deepa, Dmitri, Elena, Emeka, Erin, Farah, Felix, Freya, Gareth, Greta, Hana, Hugo
  - Imran, Ines, Ivan, Jamal, Jenny, Jorge, Kaito, Karen, Kofi, Lars, Leila, Liam, Lucia, Marco, Mei, Miguel, Nadia, Noah, Olga, Omar, Paula, Priya, Rafael, Rosa, Samir, Sofia, Sven, Tara, Tomas, Uma, Victor, Wendy, Yara, Yusuf, Zoe, John, Mary, David, Sarah, Peter
last:
  - Abbott, Adeyemi, Alvarez, Bauer, Becker, Bianchi, Brennan, Carvalho, Chopra, Costa, Dawson, Dubois, Eriksen, Farouk, Fischer, Fujita, Garcia, Gupta, Haddad, Hansen, Ivanov, Jensen, Kaplan, Kowalski
  - Larsen, Lindqvist, Lopez, Mensah, Moreau, Murphy, Nakamura, Nguyen, Novak, Okafor, Olsen, O'Neill, Patel, Petrov, Quinn, Rahman, Reyes, Rossi, Santos, Schmidt, Silva, Singh, Tanaka, Torres, Vargas, Walsh, Weber, Yilmaz, Zhang, Smith, Johnson, Müller
person: ['@first@ @last@']
stem:
  - Acorn, Alder, Apex, Aspen, Atlas, Beacon, Birch, Bluebird, Cedar, Cobalt, Comet, Copper, Crest, Delta, Ember, Falcon, Fern, Granite, Harbor, Hazel, Helix, Indigo, Iris, Juniper, Kestrel
  - Lantern, Lotus, Maple, Meridian, Nimbus, Nova, Oakwood, Onyx, Orbit, Pebble, Pioneer, Quartz, Raven, Redwood, Sable, Sierra, Summit, Tidal, Topaz, Vega, Vertex, Willow, Zenith
company:
  [
    '@stem@ {Labs|Group|Systems|Partners|Holdings|Trading|Industries|Ltd|Inc|Works}',
    '@last@ {& Sons|Brothers|GmbH|LLC}',
    '@stem@{soft|tech|ware|line|co}',
  ]
brand: ['@stem@', '@stem@{ix|on|ora}']
title:
  - '{The |}{Silent|Broken|Golden|Hidden|Distant|Burning|Frozen|Wild|Midnight|Paper|Crimson} {River|Garden|Empire|Promise|Horizon|Mirror|Winter|Voyage|Kingdom|Letter}'
  - '{Shadows|Songs|Children|Echoes|Tales} of {the North|Tomorrow|Glass|the Sea|Autumn}'
  - '{Chasing|Finding|Leaving|Saving} {Venus|Daylight|Eden|Thunder}'
gadget:
  [
    '@stem@ {Desk Lamp|Backpack|Kettle|Headphones|Monitor|Keyboard|Blender|Jacket|Chair|Water Bottle|Speaker|Tent|Drill|Notebook}',
  ]
food:
  [
    '{Spicy|Smoked|Grilled|Roasted|Crispy|Lemon|Garlic|Honey|Truffle} {Chicken|Salmon|Tofu|Noodles|Risotto|Burger|Salad|Dumplings|Flatbread|Soup}',
  ]
city:
  - Lisbon, Madrid, Berlin, Munich, Paris, Lyon, London, Leeds, Dublin, Oslo, Vienna, Zürich, Milan, Warsaw, Prague, Boston, Denver, Austin, Seattle, Chicago, New York, San Diego, Los Angeles
  - Toronto, Vancouver, São Paulo, Lima, Bogotá, Cairo, Lagos, Nairobi, Cape Town, Dubai, Mumbai, Singapore, Tokyo, Seoul, Sydney, Auckland
country:
  - USA, UK, Canada, Mexico, Brazil, Argentina, Chile, Germany, France, Spain, Italy, Portugal, Netherlands, Sweden, Norway, Poland, Ireland, India, Japan, China, South Korea, Australia, New Zealand, Kenya, Nigeria, Egypt, South Africa
state:
  [
    'California, Texas, Florida, Ohio, Oregon, Georgia, Nevada, Utah, Arizona, Colorado, Virginia, Michigan, North Carolina, New Jersey',
  ]
region: ['North, South, East, West, Central, Northeast, Southwest, Midwest']
market: ['EMEA, APAC, LATAM, North America, Nordics, Middle East']
district: ['@stem@ {Heights|Park|Hill|Village|Quay}', 'Old Town, Riverside, Downtown']
email: ['@first@.{a|b|k|m}##@{gmail.com|yahoo.com|outlook.com|example.org|mail.net|hotmail.com}']
phone: ['+# ### ### ####', '(###) ###-####']
address: ['## @stem@ {Street|Road|Avenue|Lane}']
site: ['www.{alder|nova|orbit|maple|vega}##.{com|org|net|io}']
code: ['{AB|KX|TR|ZN|QP}-####']
note:
  - '{Urgent|Routine|Repeat|Minor|Unexpected} {leak|delay|damage|error|outage|question|callback} {reported|resolved|noted|pending} {overnight|onsite|remotely|twice}'
