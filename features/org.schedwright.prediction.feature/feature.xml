<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.schedwright.prediction.feature" label="Schedwright prediction" version="1.0.0.qualifier">
  <plugin id="org.schedwright.prediction" version="0.0.0"/>
</feature>
