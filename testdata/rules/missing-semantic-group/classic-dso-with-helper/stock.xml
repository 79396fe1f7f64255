<?xml version="1.0" encoding="utf-8"?>
<trfn:transformation name="0F3KX81PLQ6ZUW27MCB5YH9DRTA4SE0G" startRoutine="" endRoutine="" xmlns:trfn="http://www.sap.com/bw/modeling/Trfn.ecore">
  <source id="0" type="RSDS" name="ZDS_STOCK                     S4PCLNT200">
    <segment><element name="WERKS"/><element name="MATNR"/><element name="LABST"/></segment>
  </source>
  <target id="0" type="ODSO" name="ZSTOCK">
    <segment>
      <element name="0PLANT" key="true"/>
      <element name="0MATERIAL" key="true"/>
      <element name="ZQUANTITY" key="false" aggregationType="MOV"/>
    </segment>
  </target>
  <group type="G">
    <rule routinetype="END"><step type="ROUTINE" rank="MAIN"/></rule>
  </group>
  <group type="S">
    <rule>
      <source><elementRef>#///source/segment1/WERKS</elementRef></source>
      <target><elementRef>#///target/segment1/0PLANT</elementRef></target>
      <step type="DIRECT" rank="MAIN"/>
    </rule>
    <rule>
      <source><elementRef>#///source/segment1/MATNR</elementRef></source>
      <target><elementRef>#///target/segment1/0MATERIAL</elementRef></target>
      <step type="DIRECT" rank="MAIN"/>
    </rule>
    <rule>
      <source><elementRef>#///source/segment1/LABST</elementRef></source>
      <target><elementRef>#///target/segment1/ZQUANTITY</elementRef></target>
      <step type="DIRECT" rank="MAIN"/>
    </rule>
  </group>
</trfn:transformation>
