// Ordinary BulletML, kept in a module so that it loads the same way in Node and in a browser.

/** Two spirals that turn against each other. */
export const PINWHEEL = `<bulletml>
  <action label="topLeft"><actionRef label="spiral"><param>5</param></actionRef></action>
  <action label="topRight"><actionRef label="spiral"><param>-5</param></actionRef></action>
  <action label="spiral">
    <repeat><times>45</times><action>
      <fire><direction type="sequence">60 + $1</direction><bulletRef label="petal"/></fire>
      <repeat><times>5</times><action>
        <fire><direction type="sequence">60</direction><bulletRef label="petal"/></fire>
      </action></repeat>
      <wait>7 - $rank * 5</wait>
    </action></repeat>
  </action>
  <bullet label="petal"><speed>1.3 + $rank * 0.6</speed></bullet>
</bulletml>`

/** Aimed fans, each a few rows deep. */
export const FANS = `<bulletml>
  <action label="top">
    <repeat><times>4</times><action>
      <actionRef label="fan"><param>1.6</param></actionRef>
      <actionRef label="fan"><param>1.9</param></actionRef>
      <actionRef label="fan"><param>2.2</param></actionRef>
      <wait>50 - $rank * 24</wait>
    </action></repeat>
  </action>
  <action label="fan">
    <fire><direction>-54</direction><speed>$1</speed><bullet label="dart"/></fire>
    <repeat><times>12</times><action>
      <fire><direction type="sequence">9</direction><speed type="sequence">0</speed><bulletRef label="dart"/></fire>
    </action></repeat>
  </action>
</bulletml>`

/** Seeds that slow to a stop and burst into curling rings. */
export const BLOSSOMS = `<bulletml>
  <action label="top">
    <repeat><times>10</times><action>
      <fire><direction type="absolute">85 + $rand * 190</direction><speed>3 + $rand * 3</speed><bulletRef label="seed"/></fire>
      <wait>18</wait>
    </action></repeat>
  </action>
  <bullet label="seed"><action>
    <changeSpeed><speed>0</speed><term>60</term></changeSpeed>
    <wait>60</wait>
    <repeat><times>36</times><action>
      <fire><direction type="sequence">10</direction><speed>0.3</speed><bulletRef label="petal"/></fire>
    </action></repeat>
    <vanish/>
  </action></bullet>
  <bullet label="petal"><action>
    <changeSpeed><speed>1 + $rank</speed><term>90</term></changeSpeed>
    <changeDirection><direction type="sequence">0.7</direction><term>110</term></changeDirection>
  </action></bullet>
</bulletml>`

/** Sparks that are thrown up, and rain down. */
export const FOUNTAIN = `<bulletml>
  <action label="top">
    <repeat><times>160</times><action>
      <repeat><times>2 + $rank * 4</times><action>
        <fire><direction type="absolute">$rand * 190 - 95</direction><speed>1 + $rand * 1.6</speed><bullet label="spark">
          <action><accel><vertical>3</vertical><term>170</term></accel></action>
        </bullet></fire>
      </action></repeat>
      <wait>1</wait>
    </action></repeat>
  </action>
</bulletml>`

/** Rings that hang, turn, and then all make for the player. */
export const NOOSE = `<bulletml>
  <action label="top">
    <repeat><times>6</times><action>
      <repeat><times>48</times><action>
        <fire><direction type="sequence">7.5</direction><speed>5</speed><bulletRef label="dart"/></fire>
      </action></repeat>
      <wait>26</wait>
    </action></repeat>
  </action>
  <bullet label="dart"><action>
    <changeSpeed><speed>0.3</speed><term>55</term></changeSpeed>
    <wait>55</wait>
    <changeDirection><direction>$rand * 30 - 15</direction><term>25</term></changeDirection>
    <wait>25</wait>
    <changeSpeed><speed>1.6 + $rank</speed><term>40</term></changeSpeed>
  </action></bullet>
</bulletml>`
