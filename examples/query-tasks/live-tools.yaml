# Sends five of the ten tools to public services. Copy it, set `contact`, and pass it as --tools.
# The services allow about one request a second, and some only non-commercial use.

# contact: you@example.org
backends:
  map_search_places: nominatim
  map_compute_routes: osrm
  weather_current_conditions: open-meteo
  weather_forecast_days: open-meteo
  web_search: wikipedia
