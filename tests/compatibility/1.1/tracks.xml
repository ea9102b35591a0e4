<scene version="1">
  <object name="land" model="../1.0/cube.obj" scale="100" position="0 0 -50" static="true"/>
  <object name="cart" model="../1.0/cube.obj" position="0 0 5" path="tracks_path.csv" from="0.5" until="path">
    <map time="tick" frameRate="20" heading="motion"/>
  </object>
  <tracks file="tracks_mapped.csv" name="yard" clamp="land" continuous="true" group="1" mask="3" case="Trial" id="Who"
          type="Kind" time="Tick" x="East" y="North" z="none" heading="Facing" pitch="none" roll="none" length="4"
          height="1.5" frameRate="20" lengthUnit="cm" angleUnit="deg" convention="compass" reference="front"
          only="cab, van" maxGap="5">
    <type name="cab" model="../1.0/cube.obj" up="y" hpr="90 0 0" exclude="aerial" width="2"/>
    <type name="v*" length="4" width="2" height="2"/>
  </tracks>
</scene>
