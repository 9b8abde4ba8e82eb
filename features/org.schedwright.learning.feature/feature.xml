<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.schedwright.learning.feature" label="Schedwright learning" version="1.0.0.qualifier">
  <plugin id="org.schedwright.learning" version="0.0.0"/>
</feature>
