<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.schedwright.energy.feature" label="Schedwright energy" version="1.0.0.qualifier">
  <plugin id="org.schedwright.energy" version="0.0.0"/>
</feature>
