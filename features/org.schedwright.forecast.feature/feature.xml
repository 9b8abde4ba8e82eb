<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.schedwright.forecast.feature" label="Schedwright forecasts" version="1.0.0.qualifier">
  <plugin id="org.schedwright.forecast" version="0.0.0"/>
</feature>
