<rules version="1" others="check">
  <set name="loose"><part name="b?ock"/><assembly path="shim"/></set>
  <set name="steel"><attribute name="material" value="st*"/></set>
  <check name="On steel" a="loose" b="steel" clearance="0.01" tolerance="0.0005"/>
  <allow a="shim" b="base" depth="0.06" reason="It is driven in."/>
  <ignore name="crumb"/>
</rules>
