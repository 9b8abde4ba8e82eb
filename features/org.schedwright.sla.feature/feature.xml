<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.schedwright.sla.feature" label="Schedwright contracts" version="1.0.0.qualifier">
  <plugin id="org.schedwright.sla" version="0.0.0"/>
</feature>
