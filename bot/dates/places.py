"""Names for time zones that the zone database and its list of countries do not have.

A name that stands under several clocks is asked about, and they are offered in this order.
"""

COMMON = (
    *("Pacific/Honolulu", "America/Anchorage", "America/Los_Angeles", "America/Denver"),
    *("America/Chicago", "America/Mexico_City", "America/New_York", "America/Bogota"),
    *("America/Halifax", "America/Sao_Paulo", "Europe/London", "Europe/Berlin", "Africa/Lagos"),
    *("Europe/Helsinki", "Africa/Johannesburg", "Europe/Moscow", "Asia/Dubai", "Asia/Karachi"),
    *("Asia/Kolkata", "Asia/Bangkok", "Asia/Singapore", "Asia/Tokyo", "Australia/Brisbane"),
    *("Australia/Sydney", "Pacific/Auckland"),
)
"""As many as one menu holds, from west to east."""

VAGUE = ("North", "South", "East", "West", "Center", "General", "Continental")
"""Each ends the name of a zone, such as Australia/West, but does not mean it."""

COUNTRIES = {
    "US": "US, USA, America, United States of America",
    "GB": "UK, GB, United Kingdom, Great Britain, England, Scotland, Wales, Northern Ireland",
    "AE": "UAE",
    "BA": "Bosnia",
    "BR": "Brasil",
    "CH": "Schweiz, Suisse",
    "CZ": "Czechia, Česko",
    "DE": "Deutschland",
    "ES": "España",
    "IT": "Italia",
    "NL": "Holland, Nederland",
    "PL": "Polska",
    "RU": "Rossiya",
    "SE": "Sverige",
    "TR": "Türkiye",
}

ALSO_CALLED = {
    "US/Eastern": "Eastern US",
    "US/Central": "Central US",
    "US/Mountain": "Mountain US",
    "US/Pacific": "Pacific US, PST, PDT, PT, West Coast",
    "Canada/Pacific": "PST, PDT, PT",
    "America/New_York": (
        "EST, EDT, ET, East Coast, NY, NYC, New York City, Washington, Washington DC, DC, Atlanta, "
        "Baltimore, Boston, Charlotte, Cleveland, Miami, Orlando, Philadelphia, Pittsburgh, "
        "Connecticut, Delaware, Florida, Georgia, Indiana, Kentucky, Maine, Maryland, "
        "Massachusetts, New Hampshire, New Jersey, North Carolina, Ohio, Pennsylvania, "
        "Portland, Rhode Island, South Carolina, Tennessee, Vermont, Virginia, West Virginia"
    ),
    "America/Chicago": (
        "CST, CDT, CT, Austin, Dallas, Houston, Kansas City, Milwaukee, Minneapolis, Nashville, "
        "New Orleans, San Antonio, St Louis, Alabama, Arkansas, Florida, Illinois, Indiana, Iowa, "
        "Kansas, Kentucky, Louisiana, Minnesota, Mississippi, Missouri, Nebraska, North Dakota, "
        "Oklahoma, South Dakota, Tennessee, Texas, Wisconsin"
    ),
    "America/Denver": (
        "MST, MDT, MT, Albuquerque, El Paso, Salt Lake City, Colorado, Idaho, Montana, Nebraska, "
        "New Mexico, North Dakota, South Dakota, Texas, Utah, Wyoming"
    ),
    "America/Phoenix": "MST, Mountain, Tucson",
    "America/Los_Angeles": (
        "LA, Las Vegas, Portland, Sacramento, San Diego, San Francisco, San Jose, Seattle, "
        "California, Idaho, Nevada, Oregon, Washington, Washington State"
    ),
    "America/Anchorage": "AKST, AKDT",
    "Pacific/Honolulu": "HST",
    "America/Toronto": "Ottawa, Ontario, Quebec",
    "America/Winnipeg": "Manitoba",
    "America/Edmonton": "Calgary, Alberta, MST, MDT, MT",
    "America/Vancouver": "British Columbia, BC, Victoria",
    "America/Halifax": "AST, ADT, Nova Scotia, New Brunswick",
    "America/St_Johns": "NST, NDT",
    "America/Mexico_City": "CST, Central, CDMX, Ciudad de México, Guadalajara",
    "America/Regina": "CST",
    "America/Costa_Rica": "San Jose",
    "America/Puerto_Rico": "AST, San Juan",
    "America/Bogota": "Medellín",
    "America/Guayaquil": "Quito",
    "America/Sao_Paulo": "BRT, Brasília, Rio, Rio de Janeiro, Belo Horizonte",
    "America/Argentina/Buenos_Aires": "ART",
    "Europe/London": "BST, GMT, British, Greenwich Mean, Cardiff, Edinburgh, Glasgow, Manchester",
    "UTC": "GMT, Greenwich Mean, Z, Zulu, Universal, Coordinated Universal",
    "Europe/Lisbon": "WET, Western European, Lisboa, Porto",
    "Europe/Berlin": (
        "CET, CEST, MEZ, MESZ, Central European, Central Europe, Cologne, Köln, Frankfurt, "
        "Hamburg, Munich, München"
    ),
    "Europe/Paris": "Lyon, Marseille",
    "Europe/Madrid": "Barcelona, Córdoba, Seville",
    "Europe/Rome": "Roma, Milan, Milano, Naples",
    "Europe/Zurich": "Bern, Geneva",
    "Europe/Vienna": "Wien",
    "Europe/Prague": "Praha",
    "Europe/Warsaw": "Warszawa, Kraków",
    "Europe/Copenhagen": "København",
    "Europe/Helsinki": "EET, EEST, Eastern European",
    "Europe/Kyiv": "Kharkiv, Lviv, Odesa",
    "Europe/Moscow": "MSK, Moskva, Petersburg, St Petersburg, Saint Petersburg",
    "Europe/Istanbul": "TRT, Ankara",
    "Africa/Lagos": "WAT, Abuja",
    "Africa/Maputo": "CAT",
    "Africa/Nairobi": "EAT",
    "Africa/Johannesburg": "SAST, Cape Town, Pretoria",
    "Asia/Riyadh": "AST",
    "Asia/Dubai": "GST, Gulf, Abu Dhabi",
    "Asia/Karachi": "PKT, Islamabad, Lahore",
    "Asia/Kolkata": "IST, Indian, Delhi, New Delhi, Mumbai, Bangalore, Bengaluru, Chennai",
    "Europe/Dublin": "IST, Irish",
    "Asia/Jerusalem": "IST",
    "Asia/Bangkok": "ICT",
    "Asia/Ho_Chi_Minh": "Hanoi, Ho Chi Minh City",
    "Asia/Jakarta": "WIB",
    "Asia/Makassar": "WITA, Bali",
    "Asia/Singapore": "SGT",
    "Asia/Kuala_Lumpur": "MYT",
    "Asia/Manila": "PHT, PST",
    "Asia/Shanghai": "CST, Beijing, Guangzhou, Shenzhen",
    "Asia/Hong_Kong": "HKT",
    "Asia/Seoul": "KST, Korea, Korean",
    "Asia/Tokyo": "JST, Osaka, Kyoto, 東京, 日本",
    "Australia/Perth": "AWST, Western Australia",
    "Australia/Adelaide": "ACST, ACDT, South Australia",
    "Australia/Darwin": "ACST, Northern Territory",
    "Australia/Sydney": "AEST, AEDT, AET, Australian Eastern, New South Wales",
    "Australia/Brisbane": "AEST, AET, Australian Eastern",
    "Pacific/Auckland": "NZ, NZT, NZST, NZDT, Wellington, Christchurch",
}
