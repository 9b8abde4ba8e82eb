<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension id="views" point="org.eclipse.e4.workbench.model">
    <fragment uri="fragment.e4xmi" apply="initial"/>
  </extension>
</plugin>
