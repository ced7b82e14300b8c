== mean-inside-loop
N: 300..1500
also: dependency-chain
--
real(dp) :: x(${N}),y(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i
  real(dp) :: m
  <<<:::m=sum(x)/${N}>>>
  do i=1,${N}
    <<<m=sum(x(:${N}+zero*i))/${N}:::>>>
    y(i) = x(i)-m
  end do
  step = bits(y(seven))
end function

== cumulative-by-sum
N: 300..1500
also: dependency-chain
--
real(dp) :: x(${N}),c(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i
  c(1) = x(1)
  do i=2,${N}
    c(i) = <<<sum(x(:i)):::c(i-1)+x(i)>>>
  end do
  step = bits(c(${N}-zero))
end function

== len-trim-of-long-buffer
N: 300..1500
--
character(20000) :: line
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i
  integer :: k
  line = ''
  k = 0
  do i=1,${N}
    <<<k=len_trim(line):::>>>
    k = k+1
    line(k:k) = 'x'
  end do
  step = k+ichar(line(seven:seven))
end function

== maximum-for-each-element
N: 300..1500
also: dependency-chain
--
real(dp) :: x(${N}),y(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i
  real(dp) :: top
  <<<:::top=maxval(x)>>>
  do i=1,${N}
    <<<top=maxval(x):::>>>
    x(i) = min(x(i),top)
    y(i) = top-x(i)
  end do
  step = bits(y(seven))
end function

== window-summed-anew
N: 300..1500
also: dependency-chain
--
real(dp) :: x(${N}+200),y(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i
  y(1) = sum(x(:200))
  do i=2,${N}
    y(i) = <<<sum(x(i:i+199)):::y(i-1)+(x(i+199)-x(i-1))>>>
  end do
  step = bits(y(${N}-zero))
end function
