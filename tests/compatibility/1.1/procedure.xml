<procedure version="1" model="stand.xml" title="Lift the block" passMark="70" timeLimit="300" tolerance="0.002" clearance="0">
  <without part="crumb"/>
  <tool name="driver" kind="screwdriver" swing="45"/>
  <fastener part="pin" holds="block"/>
  <unordered>
    <step id="unpin" part="pin" tool="driver" prompt="Take the pin off.">
      <move by="0 0 2" turn="90" axis="0 0 1" about="0 0 0.5"/>
    </step>
    <step part="flap" action="open"/>
  </unordered>
  <ordered>
    <step part="block" after="unpin" caution="It is heavy." timeLimit="60">
      <part path="block"/>
      <move by="0 0 3"/>
    </step>
    <step part="block" action="refit"/>
    <step part="flap" action="close"/>
  </ordered>
</procedure>
