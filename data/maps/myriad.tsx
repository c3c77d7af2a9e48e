<?xml version="1.0" encoding="UTF-8"?>
 <tileset version="1.8" name="myriad" tilewidth="16" tileheight="16" tilecount="7" columns="0" objectalignment="center" tilerendersize="grid">
  <tile id="0">
   <properties><property name="terrain" value="open"/></properties>
   <image format="png" width="16" height="16"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAIAAACQkWg2AAAAHUlEQVR4XmNsmxfDQApgYiARjGogJsBGQ2lwhBIAyXYBoM8BzWkAAAAASUVORK5CYII=</data></image>
  </tile>
  <tile id="1">
   <properties><property name="terrain" value="rough"/></properties>
   <image format="png" width="16" height="16"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAIAAACQkWg2AAAAHUlEQVR4XmOc1hbGQApgYiARjGogJsBGQ2lwhBIAnsgBkv5OwN4AAAAASUVORK5CYII=</data></image>
  </tile>
  <tile id="2">
   <properties><property name="terrain" value="water"/></properties>
   <image format="png" width="16" height="16"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAIAAACQkWg2AAAAHUlEQVR4XmM0SZvCQApgYiARjGogJsBGQ2lwhBIAzmEBToQbiJsAAAAASUVORK5CYII=</data></image>
  </tile>
  <tile id="3">
   <properties><property name="terrain" value="wall"/></properties>
   <image format="png" width="16" height="16"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAIAAACQkWg2AAAAHUlEQVR4XmPMSMlgIAUwMZAIRjUQE2CjoTQ4QgkA4RUBVDeV9XMAAAAASUVORK5CYII=</data></image>
  </tile>
  <tile id="4" type="start">
   <image format="png" width="16" height="16"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAIAAACQkWg2AAAAm0lEQVR4XmNsmxfDgAEmVR0AiuW1OWBKsSALQdTBReBcZJ0smNIvoqbBBSWWZQHZQJ1wPVAnQQxDVopsM0QbRA8TxAAgiUs1XApiKBMDiQCqAY/xEAPhChglJGTwuwfuAohPSHcS1tjB5S+gYqgNEOvw+B+ugKxQgrgKjyXIEYdIfPCUg5k0gE5FTxoQ16MlPriXsCc+ZGPwJG8AjnRAorMEg+sAAAAASUVORK5CYII=</data></image>
  </tile>
  <tile id="5" type="resource">
   <image format="png" width="16" height="16"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAIAAACQkWg2AAAAi0lEQVR4XmNsmxfDQApgYiARYNcwqeoAEGE1igVNFFkdhJ3X5oCsBkUDRMXzfXZwFZJOh4CCyHoQTsJUDdQG0YxsLYofkM2GW4ImCNWAy4twbXAF5AYrWlBgBihcAYoNwDDBVIomiNAAMQNNGsJFth89LWH6Hl/EAd0DkcYaxxDXsmBNMHjCgORgBQAPxzO/zfh2lAAAAABJRU5ErkJggg==</data></image>
  </tile>
  <tile id="6" type="unit">
   <properties><property name="player" type="int" value="0"/><property name="type" value="tank"/></properties>
   <image format="png" width="16" height="16"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAIAAACQkWg2AAAAiklEQVR4XmNsmxfDQApgQVM8qeoAmkhemwOyCEIDstK9bk+Aipx3yQBJiDhcG9RJcNUQpchGQrQBRSB6mJDlMFUDZdEEmeCWYlUNMQ4iBXEFEwOJgAnZDDx64faTawM8KHBZAldAlg2QAMZjCUQKSzxg1YMmiEh8uJIGxFfoSQPuVxISH5pJuIILAEU6OSOTkuFkAAAAAElFTkSuQmCC</data></image>
  </tile>
 </tileset>
