<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.schedwright.feature" label="Schedwright" version="1.0.0.qualifier">
  <plugin id="org.schedwright.analysis" version="0.0.0"/>
  <plugin id="org.schedwright.charts" version="0.0.0"/>
  <plugin id="org.schedwright.cli" version="0.0.0"/>
  <plugin id="org.schedwright.export" version="0.0.0"/>
  <plugin id="org.schedwright.model" version="0.0.0"/>
  <plugin id="org.schedwright.formula" version="0.0.0"/>
  <plugin id="org.schedwright.pdfwiring" version="0.0.0"/>
  <plugin id="org.schedwright.policies" version="0.0.0"/>
  <plugin id="org.schedwright.questions" version="0.0.0"/>
  <plugin id="org.schedwright.python" version="0.0.0"/>
  <plugin id="org.schedwright.planning" version="0.0.0"/>
  <plugin id="org.schedwright.findings" version="0.0.0"/>
  <plugin id="org.schedwright.feedback" version="0.0.0"/>
  <plugin id="org.schedwright.usage" version="0.0.0"/>
  <plugin id="org.schedwright.simulator" version="0.0.0"/>
  <plugin id="org.schedwright.study" version="0.0.0"/>
  <plugin id="org.schedwright.traces" version="0.0.0"/>
  <plugin id="org.schedwright.traces.archive" version="0.0.0"/>
  <plugin id="org.schedwright.traces.batch" version="0.0.0"/>
  <plugin id="org.schedwright.traces.grid" version="0.0.0"/>
  <plugin id="org.schedwright.traces.slurm" version="0.0.0"/>
  <plugin id="org.schedwright.traces.table" version="0.0.0"/>
  <plugin id="org.schedwright.ui" version="0.0.0"/>
</feature>
