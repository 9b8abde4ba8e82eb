<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension id="window" point="org.eclipse.core.runtime.applications">
    <application><run class="org.schedwright.benchmark.internal.WindowBenchmark"/></application>
  </extension>
</plugin>
